"""A link as text, for the dashboard and the public functions alike: its limits, its page and its settings."""

from typing import NamedTuple
from urllib.parse import parse_qsl

from war.game.cards import SEATS
from war.game.errors import InputError, quoted

LONGEST_QUERY = 8_000
"""Long typing follows a `#`, where it does not count."""
LONGEST_SETTING = 1_000
LONG_SETTINGS = (*SEATS, "aside", "holds", "seen", "ours")
"""Their readers have limits of their own."""
TRACKERS = ("utm_", "fbclid", "gclid", "igshid", "mc_", "embed")
"""How the names begin that other sites, and Streamlit, add to a link."""
BEDTIME_MINUTES = 15
"""What a link to Bedtime means if it gives none."""


class Link(NamedTuple):
    page: str  # The last part of the path.
    settings: dict[str, str]

    @property
    def section(self) -> str:
        """The part of its page that the link opens, if the page has parts."""
        return self.settings.get("section", {"compare": "variants", "odds": "chances"}.get(self.page, ""))


def check_query(query: str) -> None:
    if len(query) > LONGEST_QUERY:
        raise InputError(
            f"The link has {len(query):,} characters of settings. The most is {LONGEST_QUERY:,}."
        )


def check_setting(name: str, text: str) -> None:
    if len(text) > LONGEST_SETTING and name not in LONG_SETTINGS:
        raise InputError(f"{quoted(name)} has {len(text):,} characters. The most is {LONGEST_SETTING:,}.")


def read_link(text: str) -> Link:
    """A whole link, its query alone, or the name of a preset.

    >>> read_link("https://example.org/odds?seed=7#a=A+K")
    Link(page='odds', settings={'seed': '7', 'a': 'A K'})
    >>> read_link("wojna").settings, read_link("https://example.org/").settings
    ({'preset': 'wojna'}, {})
    """
    path, query, fragment = "", text.strip(), ""
    if "?" in query or "://" in query:
        address, _, fragment = query.partition("#")
        path, _, query = address.partition("?")
    check_query(query)
    if query and "=" not in query:
        query = f"preset={query}"
    settings: dict[str, str] = {}
    for name, value in parse_qsl(f"{query}&{fragment}" if "=" in fragment else query, keep_blank_values=True):
        check_setting(name, value)
        if settings.setdefault(name, value) != value:
            raise InputError(f"The variant gives {quoted(name)} two different values.")
    return Link(path.rstrip("/").rpartition("/")[2], settings)
