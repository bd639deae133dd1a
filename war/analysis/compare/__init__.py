"""House rules against each other."""
