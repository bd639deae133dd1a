"""Read what a command is asked: its keywords, laid over a link, a preset or `Rules`."""

import os
from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Real
from typing import Any

from war.commands.job import Linked
from war.game.errors import InputError, quoted
from war.game.options import GAMES, MINUTES, PACE, SEED, as_text
from war.game.rules import OPTIONS, Rules, values_of
from war.game.variants import rules_from
from war.runs.cores import THREADS

AnyRules = Rules | str | None
Cards = str | Iterable[int | str | Iterable[int | str]] | None
"""Text, or a list of cards. A card may be a pair of its suit and its rank."""
AnyPath = str | os.PathLike[str]

LONGEST_LIST = 100_000


class Usual(int):
    """A keyword's default, which gives way to a link. The same number, passed by the caller, does not."""


USUAL_GAMES, USUAL_SEED, USUAL_PACE = Usual(GAMES.default), Usual(SEED.default), Usual(PACE.default)


class RuleFlags(dict[str, Any]):
    """The preset and the rules that the command line gives."""


class Asked:
    """`options` are the preset and rules that were given. `values` are the keywords, and the link's for them.

    No keyword that names a file may be passed here, since a link could then name it.
    """

    def __init__(self, rules: AnyRules | RuleFlags, threads: object = None, **keywords: object) -> None:
        self.link = _read_first_argument(rules, keywords)
        self.options = self.link.rules
        # An unknown name is refused even where these rules are not the ones played.
        rules_from({name: value for name, value in self.options.items() if name not in OPTIONS})
        self.passed = {name: value for name, value in keywords.items() if not isinstance(value, Usual | None)}
        self.values: dict[str, Any] = {**self.link.values, **self.passed}
        self.threads = None if threads is None else int(THREADS.read("threads", threads))
        self.seed: int = SEED.read("seed", self.values.get("seed", SEED.default))
        self.pace: float = PACE.read("pace", self.values.get("pace", PACE.default))
        self.minutes = MINUTES.read("minutes", self.values["minutes"]) if "minutes" in self.values else None
        games = self.values.get("games", GAMES.default)
        self.games: int | None = None if asks_for_all(games) else GAMES.read("games", games)

    @property
    def rules(self) -> Rules:
        return rules_from(self.options)

    @property
    def sample(self) -> int:
        """The number of games, for a question that can only be sampled."""
        if self.games is None:
            raise InputError(
                "games cannot be 'all' for this question, which is sampled. Give a number of games."
            )
        return self.games

    def cards(self, name: str) -> str | None:
        """Some cards as they would be typed. The brackets tell the reader that an inner pair is one card."""
        value = self.values.get(name)
        if not isinstance(value, str | None):  # It is kept, since a generator can be read only once.
            self.values[name] = f"[{', '.join(_card_text(name, card) for card in listed(name, value))}]"
        return self.values.get(name)

    def check_players(self, hands: int) -> None:
        """Typed hands set the number of players, unless another was asked for."""
        if "players" in self.options and self.rules.players != hands:
            raise InputError(f"There are {hands} hands, but players is {self.rules.players}.")


def _read_first_argument(rules: object, keywords: Mapping[str, object]) -> Linked:
    if isinstance(rules, str):
        # The pages' settings load Numba, which a replay of typed hands or a file can do without.
        from war.commands.from_link import from_link

        return from_link(rules, keywords)
    if isinstance(rules, Rules):  # Typed hands may outnumber the usual two players.
        values = values_of(rules).items()
        return Linked({name: value for name, value in values if (name, value) != ("players", 2)})
    if not isinstance(rules, RuleFlags | None):
        raise refusal("rules", rules, "text or a war.Rules")
    return Linked(dict(rules or {}))


def asks_for_all(games: object) -> bool:
    return isinstance(games, str) and games.strip().lower() == "all"


def read_rules(variant: AnyRules) -> Rules:
    return Asked(variant).rules


def refusal(name: str, value: object, wanted: str) -> InputError:
    """For a value of the wrong type. A wrong number or word is refused by the `Option` that reads it."""
    given = "None" if value is None else f"the {type(value).__name__} {quoted(value)}"
    return InputError(f"{name} cannot be {given}. It must be {wanted}.")


def listed(name: str, value: Any, wanted: str = "text or a list") -> list[Any]:
    # These can be iterated, but b"AK" would give the cards 65 and 75, and a DataFrame its headings.
    if isinstance(value, bytes | bytearray | memoryview | Mapping) or hasattr(value, "columns"):
        raise refusal(name, value, wanted)
    try:
        each = iter(value)
    except TypeError:
        raise refusal(name, value, wanted) from None
    if len(items := list(islice(each, LONGEST_LIST + 1))) > LONGEST_LIST:
        raise InputError(f"{name} is too long: it has over {LONGEST_LIST:,} items.")
    return items


def path_of(name: str, value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise refusal(name, value, "text or a path")
    return os.fsdecode(value)


def _card_text(name: str, card: object) -> str:
    if isinstance(card, str | Real):
        return as_text(card)
    parts = listed(f"A card of {name}", card, "a number, a word or a pair")
    return f"({', '.join(map(str, parts))})"
