"""Rules, cards and games, to and from words."""
