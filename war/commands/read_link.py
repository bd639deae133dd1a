"""`war.read_link`, which has no command."""

from dataclasses import dataclass

from war.commands.reading import refusal
from war.game.rules import Rules
from war.ui import links


@dataclass(frozen=True)
class LinkSettings:
    """The settings that every page shares."""

    rules: Rules
    games: int | str  # Or "all", for every deal once.
    seed: int
    pace: float  # Seconds per card.
    notices: tuple[str, ...]  # A sentence for each value that could not be used.


def read_link(text: str) -> LinkSettings:
    """Read a link, its query or a preset's name as the dashboard does, within the host's limit on games.

    A value that cannot be used is named in a notice and left at its default. The rest still apply.

    >>> link = read_link("https://example.org/?face_down=3&seed=lucky")
    >>> link.rules.face_down, link.seed, link.notices[0][:23]
    (3, 1, "seed cannot be 'lucky'.")
    """
    if not isinstance(text, str):
        raise refusal("text", text, "a link, its query or the name of a preset")
    link = links.Link.from_text(text)
    page = link.page if link.page in links.PAGE_SETTINGS else "explore"
    values, notices = links.read_link(page, link.given)
    if links.asks_every_deal(page, link.given) and values["games"] != links.EVERY_DEAL:
        notices.append(f"games cannot be 'all' here. {links.NOT_EVERY_DEAL}")
    shared = (values["rules"], values["games"], values["seed"], values["pace"])
    return LinkSettings(*shared, notices=(*link.notices, *notices))
