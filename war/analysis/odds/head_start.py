"""How to deal so that a child, in seat A, wins as often as a parent would like."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from war.analysis import claims, tables
from war.analysis.odds.bedtime import Timing
from war.analysis.odds.chances import aces_held
from war.analysis.odds.known import usual_aces
from war.analysis.stats import Share
from war.game.describe import count_of
from war.game.errors import InputError
from war.game.fast.dealing import Dealing, possible_aces, with_aces
from war.runs.run import Run
from war.runs.sweeps import Sample

KINDS = ("aces", "cards", "both")
"""The ways of giving a head start, the simplest to deal first."""
MOST_SIZES = 60
NEAR = 0.025
ROUGH = 0.1
"""A chance whose margin is wider than this cannot single out a deal."""


class Deal(NamedTuple):
    """One way to deal. The usual one has no `kind`."""

    kind: str
    run: Run
    aces: int | None = None

    @property
    def cards(self) -> int:
        return self.run.dealing.a_size

    @property
    def name(self) -> str:
        pack = self.run.dealing.pack
        if self.aces is None:
            return f"{self.cards} of the {len(pack.cards)} cards" if self.kind else "the usual deal"
        cards, aces = count_of(self.cards, "card"), aces_held(pack, self.aces)
        return f"{aces} in the usual {cards}" if self.kind == "aces" else f"{cards}, with {aces}"


def deals_to_try(run: Run) -> list[Deal]:
    """The usual deal, and then: so many aces, so many cards, and so many cards with most or all of the aces.

    They do not depend on the chance wanted, so moving that plays none of them again.
    """
    if not run.features.weight_varies:
        raise InputError("A head start cannot be dealt with equal shares, where all get the same cards.")
    usual, pack, others = run.dealing, run.dealing.pack, run.players - 1
    size, strong = len(pack.cards), {usual_aces(run.rules), run.rules.suits}

    def deal(kind: str, dealing: Dealing, aces: int | None = None) -> Deal:
        return Deal(kind, replace(run, known=dealing if aces is None else with_aces(dealing, aces)), aces)

    deals = [deal("aces", usual, aces) for aces in possible_aces(pack, usual.a_size)]
    counts = set(np.linspace(1, size - others, MOST_SIZES).round().astype(int).tolist()) - {usual.a_size}
    for place, cards in enumerate(sorted(counts)):
        uneven = Dealing(pack, (cards, *(len(range(seat, size - cards, others)) for seat in range(others))))
        deals.append(deal("cards", uneven))
        # Once the aces are settled a card more does less, so every other count is enough.
        both = strong.intersection(possible_aces(pack, cards)) if place % 2 else ()
        deals += [deal("both", uneven, aces) for aces in sorted(both)]
    return [Deal("", run), *(each for each in deals if not each.run.is_even)]


class Way(NamedTuple):
    deal: Deal
    chance: Share  # Of all games.
    timing: Timing


@dataclass(frozen=True)
class HeadStart:
    wanted: int  # The games in 100 that the child should win.
    tried: Sequence[Deal]
    samples: Sequence[Sample[Timing] | None]  # The first is not None.

    @cached_property
    def ways(self) -> list[Way]:
        played = [(deal, each.digest) for deal, each in zip(self.tried, self.samples, strict=True) if each]
        return [Way(deal, Share.of(timing.wins[0], timing.games), timing) for deal, timing in played]

    @property
    def usual(self) -> Way:
        return self.ways[0]

    def of_kind(self, kind: str) -> list[Way]:
        return [way for way in self.ways if way.deal.kind == kind]

    def miss(self, way: Way) -> float:
        return abs(way.chance.value - self.wanted / 100)

    def gets_there(self, way: Way) -> bool:
        """Towards certainty it must come nearer: 97 in 100 is not about 99, for it loses thrice as often."""
        return self.miss(way) <= min(NEAR, (100 - self.wanted) / 200) or way.chance.holds(self.wanted / 100)

    @cached_property
    def nearest(self) -> list[Way]:
        """The nearest of each kind: those that get there, simplest first, and any others to make up two."""
        best: list[Way] = []
        for kind in KINDS:
            # Where the aces alone get there, the same aces with a card more or less are no other way.
            enough = {way.deal.aces for way in best if self.gets_there(way)}
            ways = [way for way in self.of_kind(kind) if way.deal.aces not in enough]
            best += sorted(ways, key=self.miss)[:1]
        there = [way for way in best if self.gets_there(way)]
        others = sorted((way for way in best if not self.gets_there(way)), key=self.miss)
        return [*there, *others][: max(len(there), 2)]


def answer(found: HeadStart) -> tuple[str, str | None]:
    """The headline, and what follows it."""
    wanted, best = f"about {found.wanted} games in 100", found.nearest[0]
    if max(way.chance.margin for way in found.nearest) > ROUGH:
        return f"These games are too few to say which deal lets your child win {wanted}.", None
    ahead = claims.compared(found.usual.chance, found.wanted / 100) is claims.Claim.HIGHER
    already = "Under these rules they already win more often than that." if ahead else None
    if found.gets_there(best):
        return f"To let your child win {wanted}, deal them {best.deal.name}.", already
    return f"No deal that was tried lets your child win {wanted}.", already or "These come nearest."


def table(found: HeadStart) -> tables.Frame:
    return tables.frame(
        {
            "Cards": way.deal.cards,
            "Cards of the highest rank": way.deal.aces,
            "Games": way.timing.games,
            **tables.estimate_columns("A wins (% of all games)", way.chance, 100),
            "Typical game (minutes)": way.timing.typical if way.timing.ended else None,
            "Do not end (%)": 100 - 100 * way.timing.ended / way.timing.games,
        }
        for way in (found.usual, *(way for kind in KINDS for way in found.of_kind(kind)))
    )
