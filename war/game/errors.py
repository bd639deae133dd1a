"""The one error that bad input raises."""


class InputError(ValueError):
    """Something a user gave cannot be used. The message names the cause, in plain text."""


def quoted(value: object, longest: int = 40) -> str:
    """A user's value as a message shows it: in quotes, on one line, short, and safe for a terminal."""
    text = str(value)
    shown = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text[:longest])
    return f"'{shown}…'" if len(text) > longest else f"'{shown}'"
