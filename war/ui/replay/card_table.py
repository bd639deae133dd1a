"""The card table's data: a window of turns, each as it lies there and in words. `felt.js` has its type."""

from typing import Any

import numpy as np

from war.deals import log
from war.game.cards import SEATS, seat_name
from war.game.describe import count_of, listed
from war.game.engine import CardTable, Turn
from war.game.recording import Recording
from war.game.scores import working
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
    said = f"{len(turn.aside)} cards are put aside." if turn.aside else " ".join(takes)
    said = said or "Nobody takes the cards."
    out = [seat_name(seat) for seat, laid in enumerate(turn.battles[0].lays) if laid and not turn.holds[seat]]
    if not out or len(turn.holds) == 2:
        return said
    return f"{said} {listed(out)} {'is' if len(out) == 1 else 'are'} out."


def _laid(turn: Turn, game: Recording) -> list[list[tuple[str, int, bool, int | None]]]:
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
                face_up = place > len(battle.lays[seat]) - game.rules.cards_up and seat not in battle.dropped
                cards.append((game.deal.pack.name(card), ties, face_up, taker))
    return laid


def _sums(turn: Turn, score: str) -> list[list[tuple[str, int]]]:
    """By seat, each sum that it showed, and how many ties came before that."""
    return [
        [(working(score, cards), ties) for ties, cards in enumerate(scored) if cards]
        for scored in zip(*(battle.scored for battle in turn.battles), strict=True)
    ]


def _trick(turn: Turn, game: Recording) -> dict[str, Any]:
    return {
        "laid": _laid(turn, game),
        "winner": turn.winner,
        "ties": len(turn.battles) - 1,
        "fighters": _fighters(turn),
        "call": _result(turn),
        "lines": [log.sentence(entry, game) for entry in log.lines([turn])],
        **({"sums": _sums(turn, game.rules.score)} if game.rules.cards_up > 1 else {}),
        **({"leaves": True} if turn.aside else {}),
    }


def _record(turn: Turn | None, table: CardTable, game: Recording, with_hands: bool) -> dict[str, Any]:
    pack = table.pack
    record: dict[str, Any] = _trick(turn, game) if turn else {"call": "The cards are dealt. Press Play!"}
    record["holds"] = table.holds
    if game.features.loses_cards:
        record["aside"] = sum(game.deal.sizes) - sum(table.holds)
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


def _how_to_watch(game: Recording) -> str:
    card, turns_up = ("card", "a card") if game.rules.cards_up == 1 else ("answer", "two cards")
    ties = "A tie means war!" if game.features.has_wars else "After a tie, the cards leave the game."
    if not game.features.has_ties:
        ties = f"No two {card}s are alike, so there are no wars."
    return (
        f"Everyone turns up {turns_up}, and the best {card} takes them all. {ties} "
        "The coloured bar shows who holds the most."
    )


def table_data(viewing: Viewing, speeds: list[int], with_hands: bool) -> dict[str, Any]:
    """The browser keeps `end`, `last` and `wars` to itself until the ending is reached or asked for."""
    game, window = viewing.recorded.recording, viewing.window
    return {
        "id": viewing.game.fingerprint,
        "players": game.deal.players,
        "cardsUp": game.rules.cards_up,
        "tieWord": log.tie_word(game),
        "howToWatch": _how_to_watch(game),
        "stretch": STRETCH,
        "first": window.start,
        "window": [_record(turn, table, game, with_hands) for turn, table in viewing.played(window)],
        "wars": wars_ahead(viewing) if game.features.has_ties else None,
        "end": _end(viewing),
        "last": viewing.last_turn,
        "speeds": speeds,
    }
