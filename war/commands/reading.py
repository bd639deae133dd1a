"""Read what a command is asked: its keywords, laid over a link, a preset or `Rules`."""

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from war.game.cards import SEATS
from war.game.errors import InputError
from war.game.links import BEDTIME_MINUTES, LONG_SETTINGS, TRACKERS, Link, read_link
from war.game.options import GAMES, MINUTES, PACE, SEED, as_text
from war.game.rules import OPTIONS, Rules, values_of
from war.game.variants import rules_from
from war.runs.cores import THREADS

if TYPE_CHECKING:
    from war.runs.run import Run

AnyRules = Rules | str | None
Cards = str | Iterable[int | str | Iterable[int | str]] | None
"""Text, or a list of cards. A card may be a pair of its suit and its rank."""
Path = str | os.PathLike[str]


class Usual(int):
    """A keyword's default, which gives way to a link. The same number, passed by the caller, does not."""


USUAL_GAMES, USUAL_SEED, USUAL_PACE = Usual(GAMES.default), Usual(SEED.default), Usual(PACE.default)

KNOWN = (*SEATS, "in_order", "holds", "seen", "aces", "cards", "weight")
VARIANTS = tuple(f"v{n}" for n in range(1, 7))
MAP = ("map_rules", "across", "across_values", "down", "down_values")
_TAKEN_BY = {
    **dict.fromkeys(KNOWN, "odds"),
    **dict.fromkeys(("game", "example", "aside", "seats"), "replay"),
    **dict.fromkeys(VARIANTS, "compare"),
    **dict.fromkeys(MAP, "vary"),
}
"""The settings that make a question of their own. Passing over one in silence would answer another."""
_SECTION_USES = {
    **{"variants": VARIANTS, "map": MAP, "bedtime": KNOWN, "strategy": ()},
    **{"chances": KNOWN, "predictors": (), "comebacks": ()},
}
"""A page's link also remembers the settings of its other sections."""
_MAY_BE_UNUSED = (
    *("games", "seed", "pace", "minutes", "size", "asked", "section", "open", "only", "ours", "sure"),
    *("view", "unit", "figure", "scale", "turn", "speed", "hands", "reveal"),
)


class Asked:
    """`options` are the preset and rules that were given. `values` are the keywords, and the link's for them.

    No keyword that names a file may be passed here, since a link could then name it.
    """

    def __init__(
        self, rules: AnyRules | Mapping[str, Any], threads: object = None, **keywords: object
    ) -> None:
        if isinstance(rules, Rules):  # Typed hands may outnumber the usual two players.
            rules = {
                name: value for name, value in values_of(rules).items() if (name, value) != ("players", 2)
            }
        self.link = read_link(rules) if isinstance(rules, str) else Link("", dict(rules or {}))
        if self.link.section == "bedtime":
            self.link.settings.setdefault("minutes", str(BEDTIME_MINUTES))
        self.options = _options(self.link, keywords)
        self.passed = {name: value for name, value in keywords.items() if not isinstance(value, Usual | None)}
        self.values: dict[str, Any] = {
            name: text
            for name, text in self.link.settings.items()
            if name in keywords and (text.strip() or name not in LONG_SETTINGS)  # An empty box holds no hand.
        } | self.passed
        self.threads = None if threads is None else int(THREADS.read("threads", threads))
        self.seed: int = SEED.read("seed", self.values.get("seed", SEED.default))
        self.pace: float = PACE.read("pace", self.values.get("pace", PACE.default))
        self.minutes = MINUTES.read("minutes", self.values["minutes"]) if "minutes" in self.values else None
        games = self.values.get("games", GAMES.default)
        every_deal = isinstance(games, str) and games.strip().lower() == "all"
        self.games: int | None = None if every_deal else GAMES.read("games", games)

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

    @property
    def known(self) -> dict[str, str | None]:
        """What is known of the deal, as it would be typed."""
        return {name: self.text(name) for name in KNOWN if self.values.get(name, False) is not False}

    def run(self, rules: Rules | None = None) -> "Run":
        rules = rules or self.rules
        from war.runs.run import Run  # Slow, so it waits until a slip has been refused.

        return Run(rules, self.seed, self.games) if self.games else Run.every_deal(rules, self.seed)

    def text(self, name: str) -> str | None:
        """A value as it would be typed. A hand may have come as a list."""
        value = self.values.get(name)
        if isinstance(value, list):  # The brackets tell the reader that an inner pair is one card.
            return f"[{', '.join(map(_card_text, value))}]"
        return None if value is None else as_text(value)

    def check_players(self, hands: int) -> None:
        """Typed hands set the number of players, unless another was asked for."""
        if "players" in self.options and self.rules.players != hands:
            raise InputError(f"There are {hands} hands, but players is {self.rules.players}.")


def _options(link: Link, keywords: Mapping[str, object]) -> dict[str, Any]:
    options = {}
    for name, value in link.settings.items():
        if name in _SECTION_USES.get(link.section, _TAKEN_BY) and name not in keywords:
            raise InputError(
                f"The link's {name} cannot be used here. It is a question for war.{_TAKEN_BY[name]}."
            )
        if name not in (*_TAKEN_BY, *_MAY_BE_UNUSED) and not name.startswith(TRACKERS):
            options[name] = value
    rules_from({name: value for name, value in options.items() if name not in OPTIONS})  # Any unknown name.
    return options


def read_rules(variant: AnyRules) -> Rules:
    return Asked(variant).rules


def _card_text(card: object) -> str:
    if isinstance(card, Iterable) and not isinstance(card, str):
        return f"({', '.join(map(str, card))})"
    return str(card)
