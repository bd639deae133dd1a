"""What `static/table.js` is given: a window of turns, each as it lies on the table and in words."""

from typing import Any

import numpy as np

from war.deals import log
from war.game.cards import SEATS, Pack, seat_name
from war.game.describe import count_of, listed
from war.game.engine import Table, Turn
from war.ui import charts
from war.ui.replay.viewing import STRETCH, Viewing

WARS_AHEAD = 200
TRAIL_POINTS = 300
_WARS = ("", "War!", "Double war!", "Triple war!")


def _fighters(turn: Turn) -> list[int]:
    """Those who tied, and those who laid cards after a tie."""
    tied = {seat for battle in turn.battles[:-1] for seat in battle.best}
    laid = {seat for battle in turn.battles[1:] for seat, cards in enumerate(battle.lays) if cards}
    return sorted(tied | laid)


def _result(turn: Turn) -> str:
    """Who takes the table, and who is out. Between two players the ending tells of that."""
    taken = count_of(len(turn.pot), "card")
    takes = "Nobody takes the cards." if turn.winner is None else f"{seat_name(turn.winner)} takes {taken}."
    out = [seat_name(seat) for seat, laid in enumerate(turn.battles[0].lays) if laid and not turn.holds[seat]]
    if not out or len(turn.holds) == 2:
        return takes
    return f"{takes} {listed(out)} {'is' if len(out) == 1 else 'are'} out."


def _laid(turn: Turn, seat: int, pack: Pack) -> list[tuple[str, int, bool]]:
    """Each card's name, how many ties came before it, and whether it is face up."""
    return [
        (pack.name(card), ties, place == len(battle.lays[seat]) and seat not in battle.dropped)
        for ties, battle in enumerate(turn.battles)
        for place, card in enumerate(battle.lays[seat], 1)
    ]


def _trick(turn: Turn, pack: Pack) -> dict[str, Any]:
    trick: dict[str, Any] = {
        "laid": [_laid(turn, seat, pack) for seat in range(len(turn.holds))],
        "taker": turn.winner,
        "call": _result(turn),
        "lines": [log.sentence(entry, pack) for entry in log.lines([turn])],
    }
    if turn.depth:
        war = _WARS[turn.depth] if turn.depth < len(_WARS) else f"{turn.depth} wars in a row!"
        trick |= {"war": war, "ties": turn.depth, "fighters": _fighters(turn)}
    return trick


def _record(turn: Turn | None, table: Table, with_hands: bool) -> dict[str, Any]:
    pack = table.pack
    record: dict[str, Any] = _trick(turn, pack) if turn else {"call": "The cards are dealt. Press Play!"}
    record["holds"] = table.holds
    if table.rules.war_limit:
        record["warsWon"] = [f"{won} of {count_of(table.rules.war_limit, 'war')}" for won in table.wars_won]
    if with_hands:
        record["hands"] = [pack.names(tuple(hand)) for hand in table.hands]
        record["piles"] = [pack.names(tuple(pile)) for pile in table.piles]
    return record


def wars_ahead(viewing: Viewing) -> list[int]:
    """The first wars from the window's start on, as far as the game is recorded or goes round its loop."""
    start, recording = viewing.window.start, viewing.recorded.recording
    wars = np.flatnonzero(np.frombuffer(recording.depths[: viewing.recorded.turns + 1], np.uint8))
    outline = viewing.recorded.outline
    if outline and outline.cycle_start is not None and (looped := wars[wars > outline.cycle_start]).size:
        period = outline.turns - outline.cycle_start
        first_lap = max((start - outline.turns) // period, 1)
        laps = np.arange(first_lap, first_lap + WARS_AHEAD // looped.size + 3)
        wars = np.append(wars, np.add.outer(laps * period, looped))
    return list(map(int, wars[(wars >= start) & (wars <= viewing.last_turn)][:WARS_AHEAD]))


def _trail(viewing: Viewing) -> list[tuple[int, list[int]]]:
    """Some turns before the window, with each seat's cards: the start of the chart that grows in play."""
    start, holds = 0 if viewing.told else viewing.window.start, viewing.recorded.recording.holds
    turns = range(0, min(start, viewing.recorded.turns), start // TRAIL_POINTS + 1)
    return [(turn, [held[turn] for held in holds]) for turn in turns]


def _end(viewing: Viewing) -> dict[str, Any] | None:
    outline, outcome = viewing.recorded.outline, viewing.recorded.recording.outcome
    if not outline:
        return None
    winner = SEATS.index(outcome) if outcome in tuple(SEATS) else None
    return {"turn": outline.turns, "says": outline.ending, "winner": winner, "loop": outline.cycle_start}


def table_data(viewing: Viewing, speeds: list[int], with_hands: bool) -> dict[str, Any]:
    """The browser keeps `end`, `last` and `wars` to itself until the ending is reached or asked for."""
    deal, window = viewing.game.deal, viewing.window
    return {
        "id": viewing.game.fingerprint,
        "players": deal.players,
        "stretch": STRETCH,
        "first": window.start,
        "window": [_record(turn, table, with_hands) for turn, table in viewing.played(window)],
        "trail": _trail(viewing),
        "wars": wars_ahead(viewing) if deal.pack.has_ties else None,
        "end": _end(viewing),
        "last": viewing.last_turn,
        "speeds": speeds,
        "margins": charts.MARGINS,
    }
