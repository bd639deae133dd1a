"""The changes of rule that might bring a game in by bedtime."""

import math
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from war.game.describe import capital, count_of, phrase
from war.game.errors import InputError
from war.game.rules import MAX_TURNS, OPTIONS, Rules, effective, for_every_rule, pack_of

AS_THEY_ARE = "Your rules now"


class _Tried(NamedTuple):
    """The values of one rule that are worth trying: by default, all its choices."""

    values: Callable[[Rules], Iterable[Any]] | None = None
    mid_game: str = ""  # If it can be taken up in mid-game, the words that then follow its name.
    needs: Mapping[str, Any] = {}  # The other rules without which it has no effect.


def _more_face_down(rules: Rules) -> list[int | str]:
    laid = rules.face_down if isinstance(rules.face_down, int) else 2 if rules.face_down == "random" else 10
    return [*(n for n in sorted({laid + 1, laid + 2, 5, 7, 10}) if laid < n <= 10), "rank"]


_NOT_TRIED = _Tried(lambda rules: ())
_TRIED = for_every_rule(
    face_down=_Tried(_more_face_down, mid_game=" from now on"),
    ranks=_Tried(lambda rules: [n for n in (13, 10, 9, 8, 7, 6, 5, 4) if n < rules.ranks]),
    suits=_Tried(lambda rules: [max(rules.suits - 1, 1), rules.suits // 2 or 1]),
    jokers=_Tried(lambda rules: [0]),
    ending=_Tried(lambda rules: [ending for ending in OPTIONS["ending"].choices if ending != "all-cards"]),
    war_limit=_Tried(
        lambda rules: [n for n in (10, 7, 5, 4, 3, 2, 1) if n < (rules.war_limit or math.inf)],
        mid_game=" from now",
    ),
    ties=_Tried(lambda rules: ["aside"], mid_game=" from now on"),
    war_among=_Tried(),
    shuffle=_Tried(lambda rules: ["trick", "pile"]),
    short=_Tried(),
    low_beats_high=_Tried(lambda rules: [True]),
    pickup=_Tried(needs={"shuffle": "never"}),
    war_order=_NOT_TRIED,  # These four do little to shorten a game.
    a_pickup=_NOT_TRIED,
    leftovers=_NOT_TRIED,
    split=_NOT_TRIED,
    score=_NOT_TRIED,  # It makes another game of it.
    players=_NOT_TRIED,  # Nobody is sent away.
    turn_limit=_NOT_TRIED,  # It can be cut to fit any time, so it has `turn_limits` to itself.
)


class Change(NamedTuple):
    name: str
    rules: Rules
    kind: str = ""  # The rule that is changed.


def single_changes(rules: Rules, mid_game: bool = False) -> list[Change]:
    """The rules as they are, then each different game that one change makes."""
    found = {effective(rules): Change(AS_THEY_ARE, rules)}
    for kind, tried in _TRIED.items():
        values = tried.values(rules) if tried.values else OPTIONS[kind].choices
        for value in values if tried.mid_game or not mid_game else ():
            with suppress(InputError):  # The pack may be too small for the players.
                changed = replace(rules, **tried.needs, **{kind: value})
                name = _name(changed, kind) + tried.mid_game * mid_game
                found.setdefault(effective(changed), Change(capital(name), changed, kind))
    return list(found.values())


def _name(rules: Rules, kind: str) -> str:
    pack, said = pack_of(rules), phrase(kind, getattr(rules, kind))
    if kind == "ranks":
        said = f"{pack.name(pack.lowest)} to {'ace' if pack.has_faces else pack.highest}"
    if kind in ("ranks", "suits"):
        return f"{len(pack.cards)} cards: {said}"
    return f"unshuffled, {said}" if kind == "pickup" else said


def turn_limits(rules: Rules, cards: int) -> list[Change]:
    """A ladder of turn limits, about 5% apart, from one turn for each of so many cards downwards."""
    limits = {int(float(f"{min(cards, MAX_TURNS) * 0.95**step:.2g}")) for step in range(30)} | {1}
    return [
        Change(f"Stop after {count_of(limit, 'turn')}", replace(rules, turn_limit=limit), "turn_limit")
        for limit in sorted(limits - {0}, reverse=True)
    ]
