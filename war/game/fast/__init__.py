"""The game's compiled twin, and the ways of dealing to it."""
