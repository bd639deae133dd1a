"""A game's log: a line for each trick, and one for each tie."""

import csv
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TextIO

from war.game.cards import Pack
from war.game.engine import Turn
from war.game.recording import Recording
from war.game.rules import values_of
from war.game.text.describe import count_of


class LogEntry(NamedTuple):
    """The cards shown, who takes how many (nobody, in a tie), and what each player then holds."""

    turn: int
    a_card: int
    b_card: int
    result: str  # a, b or tie
    takes: int
    a_holds: int
    b_holds: int


def lines(turns: Iterable[Turn]) -> Iterator[LogEntry]:
    for turn in turns:
        for battle in turn.battles:
            shown = (turn.number, battle.a_shows, battle.b_shows)
            if turn.winner and battle.a_shows != battle.b_shows:
                yield LogEntry(*shown, turn.winner, len(turn.pot), turn.a_holds, turn.b_holds)
            else:
                yield LogEntry(*shown, "tie", 0, battle.a_holds, battle.b_holds)


def sentence(line: LogEntry, pack: Pack) -> str:
    if line.result == "tie":
        result = "A tie: war!"
    else:
        result = f"{line.result.upper()} {'wins the war and ' if line.takes > 2 else ''}takes {line.takes}."
    shown = f"A shows {pack.name(line.a_card)}, B shows {pack.name(line.b_card)}."
    return f"Turn {line.turn}: {shown} {result} Cards: {line.a_holds} to {line.b_holds}."


def ending(game: Recording) -> str:
    """How the game came out."""
    turns = count_of(game.turns, "turn")
    if game.outcome == "endless":
        start = f"after turn {game.cycle_start:,}" if game.cycle_start else "from the very start"
        return (
            f"This game never ends: {start} the hands repeat every "
            f"{count_of(game.cycle_period or 0, 'turn')}."
        )
    if game.outcome == "unfinished":
        return f"This game is unfinished: after {turns} it has not ended, and is not proved endless."
    result = "The game is a draw" if game.outcome == "draw" else f"{str(game.outcome).upper()} wins"
    last = next(game.replay(game.turns - 1))
    if last.winner is None:
        short = "A" if last.a_holds < last.b_holds else "B"
        who = "both run" if last.a_holds == last.b_holds else f"{short} runs"
        return f"{result} after {turns}, when {who} out of cards in a war."
    if last.a_holds and last.b_holds:
        return f"{result} at the limit of {turns}, with the cards at {last.a_holds} to {last.b_holds}."
    return f"{result} after {turns}."


def write_text(game: Recording, file: TextIO) -> None:
    pack = game.deal.pack
    file.write(f"A: {pack.names(game.deal.a)}\nB: {pack.names(game.deal.b)}\n\n")
    file.writelines(sentence(line, pack) + "\n" for line in lines(game.replay()))
    file.write(f"\n{ending(game)}\n")
    file.write(
        f"Deck weight {game.deal.weight}, initial advantage {game.advantage}, {count_of(game.wars, 'war')}.\n"
    )


def write_csv(game: Recording, file: TextIO) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(LogEntry._fields)
    writer.writerows(lines(game.replay()))


def replay_report(game: Recording) -> dict[str, Any]:
    """The game under the names that JSON output and the Python function promise."""
    return {
        "rules": values_of(game.rules),
        "a": list(game.deal.a),
        "b": list(game.deal.b),
        "outcome": game.outcome,
        "turns": game.turns,
        "cards_laid": game.cards_laid,
        "wars": game.wars,
        "weight": game.deal.weight,
        "advantage": game.advantage,
        "cycle_start": game.cycle_start,
        "cycle_period": game.cycle_period,
        "log": [line._asdict() for line in lines(game.replay())],
    }
