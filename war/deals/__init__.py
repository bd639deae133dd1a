"""From typed hands and files to a deal, and from a game to the files that reopen as it."""
