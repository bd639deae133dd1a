"""A game's log: a line for each trick, and one for each tie."""

import csv
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple, TextIO

from war.deals.saved import write_file
from war.game.cards import SEATS, Pack, seat_name
from war.game.describe import count_of, listed
from war.game.engine import Reason, Seats, Turn
from war.game.recording import Recording
from war.game.rules import values_of
from war.game.variants import write_variant


class LogEntry(NamedTuple):
    """The cards compared, and by seat how many cards each takes (none, in a tie) and then holds."""

    turn: int
    cards: tuple[int | None, ...]
    result: str  # The winner's seat, tie, or draw if the turn has no winner.
    takes: tuple[int, ...]
    holds: tuple[int, ...]
    war: bool  # Whether the turn has a tie in it.
    tied: Seats
    dropped: Seats
    out: Seats  # Those who lost their last card in this turn without dropping out.

    def record(self) -> dict[str, Any]:
        """The entry under the names that CSV and JSON promise. There `takes` is the winner's."""
        won = self.takes[SEATS.index(self.result)] if self.result not in ("tie", "draw") else 0
        values = (self.turn, *self.cards, self.result, won, *self.holds)
        return dict(zip(columns(len(self.cards)), values, strict=True))


@cache
def columns(players: int) -> tuple[str, ...]:
    seats = SEATS[:players]
    return (
        "turn",
        *[f"{seat}_card" for seat in seats],
        "result",
        "takes",
        *[f"{seat}_holds" for seat in seats],
    )


def lines(turns: Iterable[Turn]) -> Iterator[LogEntry]:
    """A forfeit that ends a game of two has no line: the ending tells of it."""
    for turn in turns:
        *ties, last = turn.battles
        for tie in ties:
            nothing = (0,) * len(tie.holds)
            yield LogEntry(turn.number, tie.shows, "tie", nothing, tie.holds, True, tie.best, tie.dropped, ())
        if not last.forfeited or len(turn.holds) > 2 or all(turn.holds):
            result, takes = "draw" if turn.winner is None else SEATS[turn.winner], tuple(map(len, turn.takes))
            shown, war = (turn.number, last.shows), bool(ties)
            yield LogEntry(*shown, result, takes, turn.holds, war, (), last.dropped, _beaten(turn))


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


def sentence(line: LogEntry, pack: Pack) -> str:
    several = len(line.cards) > 2
    shown = [f"{seat_name(seat)} shows {pack.name(c)}" for seat, c in enumerate(line.cards) if c is not None]
    parts = [f"Turn {line.turn}:"]
    if line.dropped:
        parts.append(f"{_who(line.dropped, 'has too few cards and is', 'have too few cards and are')} out.")
    if shown:
        parts.append(f"{', '.join(shown)}.")
    if line.result == "tie":
        parts.append(f"{_who(line.tied, 'ties', 'tie')}: war!" if several else "A tie: war!")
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


def _first_out(game: Recording, last: Turn) -> str:
    who = _who((seat for seat, held in enumerate(last.holds) if not held), "is", "are")
    return f"after {count_of(last.number, 'turn')}, when {who} out, {_counted(last)}"


def _counted(last: Turn) -> str:
    return f"with the cards at {_counts(last.holds)}"


_REASONS: dict[Reason, Callable[[Recording, Turn], str]] = {
    Reason.ALL_CARDS: lambda game, last: f"after {count_of(last.number, 'turn')}",
    Reason.FORFEIT: _forfeit,
    Reason.WAR_LIMIT: lambda game, last: (
        f"after {count_of(last.number, 'turn')}, as the first to win {count_of(game.rules.war_limit, 'war')}"
    ),
    Reason.NO_CARDS: lambda game, last: (
        f"after {count_of(last.number, 'turn')}, when a tie takes the last cards"
    ),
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
    pack = game.deal.pack
    yield write_file(game.deal, game.rules, game.seed, game.game) + "\n"
    yield from (sentence(line, pack) + "\n" for line in lines(game.replay()))
    yield f"\n{ending(game)}\n"
    weight = round(game.deal.weight, 2)
    yield f"Deck weight {weight}, initial advantage {game.advantage}, {count_of(game.wars, 'war')}.\n"


def write_text(game: Recording, file: TextIO) -> None:
    file.writelines(text_lines(game))


def write_csv(game: Recording, file: TextIO) -> None:
    """The game's facts fill only the first row, since a log may have a million."""
    facts = {"rules": write_variant(game.rules), "seed": game.seed, "game": game.game}
    writer = csv.DictWriter(file, [*columns(game.deal.players), *facts], lineterminator="\n")
    writer.writeheader()
    records = (line.record() for line in lines(game.replay()))
    writer.writerow(next(records) | facts)
    writer.writerows(records)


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
        "log": [line.record() for line in lines(game.replay())],  # Last, so that a long one can be cut off.
    }
