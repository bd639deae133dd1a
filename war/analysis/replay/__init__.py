"""What Replay concludes about one game."""
