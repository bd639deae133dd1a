"""The card table's data: a window of turns, each as it lies there and in words. `felt.js` has its type."""

from typing import Any

import numpy as np

from war.deals import log
from war.game.cards import SEATS, Pack, seat_name
from war.game.describe import count_of, listed
from war.game.engine import CardTable, Turn
from war.ui.replay.viewing import STRETCH, Viewing

WARS_AHEAD = 200


def _fighters(turn: Turn) -> list[int]:
    """Those who tied, and those who laid cards after a tie."""
    tied = {seat for battle in turn.battles[:-1] for seat in battle.best}
    laid = {seat for battle in turn.battles[1:] for seat, cards in enumerate(battle.lays) if cards}
    return sorted(tied | laid)


def _result(turn: Turn) -> str:
    """Who takes the table, and who is out. Between two players the ending tells of that."""
    takes = [f"{seat_name(seat)} takes {count_of(len(c), 'card')}." for seat, c in enumerate(turn.takes) if c]
    said = " ".join(takes) or "Nobody takes the cards."
    out = [seat_name(seat) for seat, laid in enumerate(turn.battles[0].lays) if laid and not turn.holds[seat]]
    if not out or len(turn.holds) == 2:
        return said
    return f"{said} {listed(out)} {'is' if len(out) == 1 else 'are'} out."


def _laid(turn: Turn, pack: Pack) -> list[list[tuple[str, int, bool, int | None]]]:
    """By seat, each card's name, how many ties came before it, whether it is face up, and who takes it."""
    laid: list[list[tuple[str, int, bool, int | None]]] = [[] for _ in turn.holds]
    unclaimed = list(map(list, turn.takes))
    for seat, cards in enumerate(laid):
        for ties, battle in enumerate(turn.battles):
            for place, card in enumerate(battle.lays[seat], 1):
                # Cards of one rank are alike, so one that could have gone back to its owner is shown to.
                taker = next((other for other in (seat, *range(len(laid))) if card in unclaimed[other]), None)
                if taker is not None:
                    unclaimed[taker].remove(card)
                face_up = place == len(battle.lays[seat]) and seat not in battle.dropped
                cards.append((pack.name(card), ties, face_up, taker))
    return laid


def _trick(turn: Turn, pack: Pack) -> dict[str, Any]:
    return {
        "laid": _laid(turn, pack),
        "winner": turn.winner,
        "ties": turn.depth,
        "fighters": _fighters(turn),
        "call": _result(turn),
        "lines": [log.sentence(entry, pack) for entry in log.lines([turn])],
    }


def _record(turn: Turn | None, table: CardTable, with_hands: bool) -> dict[str, Any]:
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
    if viewing.loop and (looped := wars[wars > viewing.loop.start]).size:
        period = len(viewing.loop)
        first_lap = max((start - viewing.loop.stop) // period, 1)
        laps = np.arange(first_lap, first_lap + WARS_AHEAD // looped.size + 3)
        wars = np.append(wars, np.add.outer(laps * period, looped))
    return list(map(int, wars[(wars >= start) & (wars <= viewing.last_turn)][:WARS_AHEAD]))


def _end(viewing: Viewing) -> dict[str, Any] | None:
    game, says = viewing.recorded.recording, viewing.recorded.ending
    winner = SEATS.index(game.outcome) if game.outcome in tuple(SEATS) else None
    return {"turn": game.turns, "says": says, "winner": winner, "loop": game.cycle_start} if says else None


def table_data(viewing: Viewing, speeds: list[int], with_hands: bool) -> dict[str, Any]:
    """The browser keeps `end`, `last` and `wars` to itself until the ending is reached or asked for."""
    deal, window = viewing.game.deal, viewing.window
    return {
        "id": viewing.game.fingerprint,
        "players": deal.players,
        "stretch": STRETCH,
        "first": window.start,
        "window": [_record(turn, table, with_hands) for turn, table in viewing.played(window)],
        "wars": wars_ahead(viewing) if deal.pack.has_ties else None,
        "end": _end(viewing),
        "last": viewing.last_turn,
        "speeds": speeds,
    }
