"""A game's log: a line for each trick, and one for each tie."""

import csv
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TextIO

from war.deals.saved import write_file
from war.game.cards import SEATS, Hand, seat_name
from war.game.describe import count_of, listed
from war.game.engine import Battle, Reason, Seats, Turn
from war.game.recording import Recording
from war.game.rules import values_of
from war.game.scores import working
from war.game.variants import write_variant

_SPELLED = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}  # As a letter, an ace looks like player A.


class LogEntry(NamedTuple):
    """The cards or scores compared, and by seat the cards that each takes (none, in a tie) and then holds."""

    turn: int
    battle: Battle
    result: str  # The winner's seat, tie, or draw if nobody is left to fight.
    takes: tuple[int, ...]
    holds: tuple[int, ...]
    war: bool  # Whether the turn has a war in it.
    out: Seats = ()  # Those who lost their last card in this turn without dropping out.
    aside: int = 0  # How many cards the tie takes out of the game.


def lines(turns: Iterable[Turn]) -> Iterator[LogEntry]:
    for turn in turns:
        *ties, last = turn.battles
        for tie in ties:
            yield LogEntry(turn.number, tie, "tie", (0,) * len(tie.holds), tie.holds, True)
        aside, takes = len(turn.aside), tuple(map(len, turn.takes))
        result = "tie" if aside else "draw" if turn.winner is None else SEATS[turn.winner]
        yield LogEntry(turn.number, last, result, takes, turn.holds, bool(ties), _beaten(turn), aside)


def records(game: Recording, written: Callable[[Hand], object] = list) -> Iterator[dict[str, Any]]:
    """The entries under the names that CSV and JSON promise. There `takes` is the winner's.

    A forfeit that ends a game of two has no row. The cards that made a score are as `written`.
    """
    seats, made = SEATS[: game.deal.players], game.rules.cards_up > 1
    card, cards, holds = ([f"{seat}_{name}" for seat in seats] for name in ("card", "cards", "holds"))
    columns = ["turn", *card, *cards * made, "result", "takes", *holds]
    for line in lines(game.replay()):
        if line.battle.forfeited and len(seats) == 2 and not all(line.holds):
            continue
        won = line.takes[seats.index(line.result)] if line.result not in ("tie", "draw") else 0
        scored = [written(hand) if hand else None for hand in line.battle.scored] if made else ()
        values = (line.turn, *line.battle.shows, *scored, line.result, won, *line.holds)
        yield dict(zip(columns, values, strict=True))


def tie_word(game: Recording) -> str:
    """What the measure `wars` counts under this game's rules."""
    return "tie" if game.features.loses_cards else "war"


def _beaten(turn: Turn) -> Seats:
    if all(turn.holds):
        return ()
    dropped = [seat for battle in turn.battles for seat in battle.dropped]
    began = [seat for seat, laid in enumerate(turn.battles[0].lays) if laid]
    return tuple(seat for seat in began if not turn.holds[seat] and seat not in dropped)


def _who(seats: Iterable[int], one: str, several: str) -> str:
    names = list(map(seat_name, seats))
    return f"{listed(names)} {one if len(names) == 1 else several}"


def _counts(holds: tuple[int, ...]) -> str:
    if len(holds) == 2:
        return f"{holds[0]} to {holds[1]}"
    return ", ".join(f"{seat_name(seat)} {held}" for seat, held in enumerate(holds))


def _shown(cards: Hand, game: Recording) -> str:
    if len(cards) > 1:
        return working(game.rules.score, cards)
    name = game.deal.pack.name(cards[0])
    return _SPELLED.get(name, name)


def sentence(line: LogEntry, game: Recording) -> str:
    battle, several = line.battle, len(line.holds) > 2
    shown = [f"{seat_name(seat)} shows {_shown(up, game)}" for seat, up in enumerate(battle.scored) if up]
    parts = [f"Turn {line.turn}:"]
    if battle.dropped:
        parts.append(f"{_who(battle.dropped, 'has too few cards and is', 'have too few cards and are')} out.")
    if shown:
        parts.append(f"{', '.join(shown)}.")
    if line.result == "tie":
        then = f"{line.aside} cards are put aside." if line.aside else "war!"
        parts.append(f"{_who(battle.best, 'ties', 'tie') if several else 'A tie'}: {then}")
    elif not any(line.takes):
        parts.append("Nobody takes the table.")
    for seat, count in enumerate(line.takes):
        if count:
            wins = "wins the war and " if line.war and SEATS[seat] == line.result else ""
            parts.append(f"{seat_name(seat)} {wins}takes {count}.")
    if line.out and several:
        parts.append(f"{_who(line.out, 'is', 'are')} out.")
    return " ".join([*parts, f"Cards: {_counts(line.holds)}."])


def _forfeit(game: Recording, last: Turn) -> str:
    dropped = last.battles[-1].dropped
    who = "both run" if len(dropped) == 2 == game.deal.players else _who(dropped, "runs", "run")
    return f"after {count_of(last.number, 'turn')}, when {who} out of cards in a war"


def _all_cards(game: Recording, last: Turn) -> str:
    losers = listed([seat_name(seat) for seat in _beaten(last)])
    why = f", when a tie takes the last cards of {losers}" if last.aside else ""
    return f"after {count_of(last.number, 'turn')}{why}"


def _first_out(game: Recording, last: Turn) -> str:
    who = _who((seat for seat, held in enumerate(last.holds) if not held), "is", "are")
    return f"after {count_of(last.number, 'turn')}, when {who} out, {_counted(last)}"


def _counted(last: Turn) -> str:
    return f"with the cards at {_counts(last.holds)}"


_REASONS: dict[Reason, Callable[[Recording, Turn], str]] = {
    Reason.ALL_CARDS: _all_cards,
    Reason.FORFEIT: _forfeit,
    Reason.WAR_LIMIT: lambda game, last: (
        f"after {count_of(last.number, 'turn')}, as the first to win {count_of(game.rules.war_limit, 'war')}"
    ),
    Reason.NO_CARDS: _all_cards,
    Reason.FIRST_OUT: _first_out,
    Reason.ONE_PASS: lambda game, last: (
        f"after {count_of(last.number, 'turn')}, once through the pack, {_counted(last)}"
    ),
    Reason.TURN_LIMIT: lambda game, last: (
        f"at the limit of {count_of(last.number, 'turn')}, {_counted(last)}"
    ),
}
if _REASONS.keys() != set(Reason):
    raise NotImplementedError("The log needs words for every reason that a game can end for.")


def ending(game: Recording) -> str:
    """How the game came out, and why."""
    turns = count_of(game.turns, "turn")
    if game.reason:
        result = "The game is a draw" if game.outcome == "draw" else f"{str(game.outcome).upper()} wins"
        return f"{result} {_REASONS[game.reason](game, next(game.replay(game.turns - 1)))}."
    if game.cycle_period:
        start = f"after turn {game.cycle_start:,}" if game.cycle_start else "from the very start"
        return f"This game never ends: {start} the hands repeat every {count_of(game.cycle_period, 'turn')}."
    if game.done:
        return f"This game is unfinished: after {turns} it has not ended, and is not proved endless."
    return f"This game is still going after {turns}."


def text_lines(game: Recording) -> Iterator[str]:
    """The text log, a line at a time, so that whoever asked for a long one can stop."""
    yield write_file(game.deal, game.rules, game.seed, game.game) + "\n"
    yield from (sentence(line, game) + "\n" for line in lines(game.replay()))
    yield f"\n{ending(game)}\n"
    weight = game.deal.weight  # Typed hands have one even under rules that would share the pack equally.
    start = f"Deck weight {round(weight, 2)}, initial" if weight or game.rules.weight_varies else "Initial"
    yield f"{start} advantage {game.advantage}, {count_of(game.wars, tie_word(game))}.\n"


def write_text(game: Recording, file: TextIO) -> None:
    file.writelines(text_lines(game))


def write_csv(game: Recording, file: TextIO) -> None:
    """The game's facts fill only the first row, since a log may have a million."""
    facts = {"rules": write_variant(game.rules), "seed": game.seed, "game": game.game}
    rows = records(game, lambda cards: " ".join(map(str, cards)))
    first = next(rows) | facts
    writer = csv.DictWriter(file, list(first), lineterminator="\n")
    writer.writeheader()
    writer.writerow(first)
    writer.writerows(rows)


def replay_report(game: Recording) -> dict[str, Any]:
    """The game under the names that JSON output and the Python function promise."""
    deal = game.deal
    return {
        "rules": values_of(game.rules),
        "seed": game.seed,
        "game": game.game,
        **{SEATS[seat]: list(hand) for seat, hand in enumerate(deal.hands)},
        **({"aside": list(deal.aside)} if deal.aside else {}),
        **({} if deal.joker is None else {"joker": deal.joker}),
        "outcome": game.outcome,
        "turns": game.turns,
        "cards_laid": game.cards_laid,
        "wars": game.wars,
        "weight": deal.weight,
        "advantage": game.advantage,
        "cycle_start": game.cycle_start,
        "cycle_period": game.cycle_period,
        "log": list(records(game)),  # Last, so that a long one can be cut off.
    }
