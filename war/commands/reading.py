"""Read the arguments that several commands and public functions share, or refuse them."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from war.game.errors import InputError, quoted
from war.game.options import GAMES, SEED
from war.game.rules import Rules, values_of
from war.game.variants import read_query, rules_from
from war.runs.cores import THREADS

if TYPE_CHECKING:
    from war.runs.run import Run

Variant = Rules | str | None
Cards = str | Iterable[int | str | Iterable[int | str]] | None
"""Text, or a list of cards. A card may be a pair of its suit and its rank."""
Path = str | os.PathLike[str]


def read_rules(variant: Variant) -> Rules:
    if variant is None or isinstance(variant, Rules):
        return variant or Rules()
    if not isinstance(variant, str):
        raise InputError(f"{quoted(variant)} is not a Rules, a preset's name or a link's query.")
    return rules_from(read_query(variant))


def rules_given(rules: Variant) -> dict[str, Any]:
    """A query gives only the options that it names. `Rules` give all, except the usual two players."""
    if isinstance(rules, Rules):
        return {name: value for name, value in values_of(rules).items() if (name, value) != ("players", 2)}
    query = read_query(rules or "")
    rules_from(query)  # Only rules belong here: a seed or a game has its own argument.
    return query


def check_players(given: dict[str, Any], hands: int) -> None:
    """Typed hands set the number of players, unless another was asked for."""
    if "players" in given and (players := rules_from(given).players) != hands:
        raise InputError(f"There are {hands} hands, but players is {players}.")


def read_threads(threads: object) -> int | None:
    return None if threads is None else int(THREADS.read("threads", threads))


def asks_for_every_deal(games: object) -> bool:
    return isinstance(games, str) and games.strip().lower() == "all"


def read_size(seed: object, games: object) -> tuple[int, int]:
    """The seed and the number of games, for a question that can only be sampled."""
    if asks_for_every_deal(games):
        raise InputError("games cannot be 'all' for this question, which is sampled. Give a number of games.")
    return SEED.read("seed", seed), GAMES.read("games", games)


def read_run(rules: Rules, seed: object, games: object) -> "Run":
    """`games` may be "all", for every deal once."""
    size = None if asks_for_every_deal(games) else read_size(seed, games)
    from war.runs.run import Run  # Slow, so it waits until a slip in the size has been refused.

    return Run(rules, *size) if size else Run.every_deal(rules, SEED.read("seed", seed))


def cards_text(cards: Cards) -> str:
    """A hand as it would be typed, whether it came as text or as a list."""
    if cards is None or isinstance(cards, str):
        return cards or ""
    # The brackets tell the reader that an inner pair is one card, and not a hand of two.
    return f"[{', '.join(map(_card_text, cards))}]"


def _card_text(card: object) -> str:
    if isinstance(card, Iterable) and not isinstance(card, str):
        return f"({', '.join(map(str, card))})"
    return str(card)
