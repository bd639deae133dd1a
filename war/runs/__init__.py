"""Playing many games and adding them up, with no conclusions drawn."""
