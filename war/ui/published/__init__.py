"""The Published page: other people's results beside ours."""
