"""What the Replay page alone uses."""
