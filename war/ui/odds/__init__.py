"""What the Odds page alone uses."""
