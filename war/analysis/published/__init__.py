"""Other people's results, rerun."""
