"""Many games: running them, adding them up and drawing conclusions."""
