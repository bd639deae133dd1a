"""A's chances, given what is known of the deal."""
