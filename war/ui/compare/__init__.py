"""The three sections of Compare, and the pictures that only they draw."""
