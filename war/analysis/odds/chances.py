"""The answer to a question, in which seat A is "you". Shares are of all games, unless they say otherwise."""

from typing import Any

from war.analysis import stats, tables, words
from war.analysis.findings import Findings
from war.analysis.odds.known import hand_name
from war.analysis.odds.question import Question
from war.analysis.report import interval, run_report
from war.analysis.stats import Estimate
from war.analysis.words import Tile, chance_tile
from war.game.cards import SEATS, Hand, Pack
from war.game.describe import capital, count_of, listed
from war.game.rules import can_be_endless
from war.runs.run import Run
from war.runs.summary import Summary

_NO_WINNER = {"draw": "A draw", "endless": "Endless", "unfinished": "Unfinished"}


def odds_report(run: Run, summary: Summary) -> dict[str, Any]:
    """The JSON. Its `win` is A's share of the games that someone won."""
    chance = stats.win_chance(summary)
    return run_report(run, summary) | {"win": {"p": chance.value if chance else None, "ci": interval(chance)}}


def aces_held(pack: Pack, aces: int) -> str:
    """So many cards of the highest rank: "no aces", "3 of the aces" or "all 4 aces"."""
    if not aces:
        return f"no {pack.top_cards}"
    if aces == pack.cards.count(pack.highest) and (aces < 3 or pack.top_cards.isalpha()):  # Not "all 4 20s".
        every = {1: f"the {pack.top_card}", 2: f"both {pack.top_cards}"}
        return every.get(aces, f"all {aces} {pack.top_cards}")
    return f"{aces} of the {pack.top_cards}"


def condition(question: Question) -> str:
    """What is known, to follow the word "with"."""
    sizes, aces = question.dealing.sizes, question.aces
    cards, against = count_of(sizes[0], "card"), f"against {listed([str(size) for size in sizes[1:]])}"
    if question.hands:
        return f"{'this' if sizes[0] == 1 else 'these'} {cards} {against}"
    if question.mode == "cards":
        among = (
            "" if aces is None else f" ({'including ' * bool(aces)}{aces_held(question.dealing.pack, aces)})"
        )
        return f"{cards}{among} {against}"
    if count := len(question.named):
        first = "first " * (question.mode == "seen")
        named = f"that {first}card" if count == 1 else f"those {first}{count} cards"
        return named if first else f"{named} among your {sizes[0]}"
    if question.weight is not None:
        return f"a deck weight of {words.plain(question.weight)}"
    return "nothing known" if aces is None else aces_held(question.dealing.pack, aces)


def answer(question: Question, findings: Findings) -> str:
    """The headline: "With 3 of the aces, you win 66.7% of games." """
    start, wins = f"With {condition(question)},", findings.outcomes["a"]
    if question.is_one_game:
        return f"{start} nothing is left to chance: {_the_one_outcome(findings)}."
    if _by_symmetry(question, findings):
        return f"{start} you win exactly 1 in {findings.players} of the games that someone wins."
    if findings.games == 1:
        return f"{start} you {'won' if wins.count else 'did not win'} the one game played."
    if wins.count in (0, findings.games):
        return f"{start} you won {'all' if wins.count else 'none of the'} {findings.games:,} games played."
    return f"{start} you win {words.chance(wins)} of {'all ' * bool(among_winners(findings))}games."


def _by_symmetry(question: Question, findings: Findings) -> bool:
    """A share of the games that are won says nothing until one has been."""
    return question.run.is_even and bool(findings.seats)


def _the_one_outcome(findings: Findings) -> str:
    outcome = next(name for name, share in findings.outcomes.items() if share.count)
    endings = {"draw": "it is a draw", "endless": "the game is endless", "unfinished": "it goes on and on"}
    return endings.get(outcome, _wins(outcome))


def _wins(seat: str) -> str:
    return "you win" if seat == "a" else f"{seat.upper()} wins"


def about_wins(question: Question, findings: Findings) -> str | None:
    """What qualifies the headline."""
    if _by_symmetry(question, findings):
        return "No seat is favoured, so any gap between them in these games is luck."
    return None if question.is_one_game else among_winners(findings)


def among_winners(findings: Findings) -> str | None:
    """A's share of the games that someone won, if enough have no winner for that to be another figure."""
    if not findings.seats:
        return "Nobody won a game."
    wins, of_all = findings.seats["a"], findings.outcomes["a"]
    if words.rounded(wins) == words.rounded(of_all) or wins.value - of_all.value < 0.001:
        return None
    nobody = words.chance(findings.share(findings.games - wins.total))
    yours = f"Of the games that someone does win, you take {words.chance(wins)}."
    return f"{capital(nobody)} have no winner. {yours}"


def time_left(question: Question, findings: Findings) -> str | None:
    """How long such a game goes on, or None if no game ended."""
    minutes, turns, slow = findings.minutes.median, findings.turns.median, findings.minutes.nine_in_ten
    if not minutes or not turns or not slow:
        return None
    length = f"{words.minutes(minutes.value)} ({words.length(turns.value, 'turns')})"
    if question.is_one_game:
        return f"It takes {length}."
    game = "a game that ends" if findings.not_ended.count else "the game"
    text = f"{capital(game)} typically {'has' if question.mode == 'cards' else 'takes'} {length}"
    text += " still to go" * (question.mode == "cards")
    if not slow.has_interval or minutes.margin > 0.1 * minutes.value:
        return f"{text}, going by only {count_of(findings.ended, 'game')}."
    return f"{text}, and 9 in 10 end within {words.minutes(slow.value, words.upwards)}."


def in_time(question: Question, findings: Findings, minutes: float | None) -> str | None:
    """Whether the game ends by a deadline, if there is one."""
    if minutes is None:
        return None
    share, within = findings.within(minutes), f"within {words.amount(stats.exactly(minutes), 'minute')}"
    if question.is_one_game:
        return f"It {'ends' if share.count else 'does not end'} {within}."
    if share.count in (0, share.total):
        return f"{'Every' if share.count else 'No'} game played ended {within}."
    return f"{capital(words.chance(share))} of all games end {within}."


def known_cards(question: Question) -> list[tuple[str, str, Hand]]:
    """The cards as they were read: what each lot is, whose it is, and its cards."""
    if question.named:
        return [
            ("Your first cards" if question.mode == "seen" else "Some of your cards", "a", question.named)
        ]
    return [(capital(hand_name(seat)), SEATS[seat], hand) for seat, hand in enumerate(question.hands)]


def tiles(question: Question, findings: Findings) -> list[Tile]:
    """How the games came out. The shares are all of all games, so they add up to 100%."""
    could_loop, found = can_be_endless(question.run.played_rules, question.run.own_pack), []
    for outcome, share in findings.outcomes.items():
        label = _NO_WINNER.get(outcome, capital(_wins(outcome)))
        if share.count:
            found.append(chance_tile(label, share))
        elif outcome not in _NO_WINNER or (outcome == "endless" and could_loop):
            found.append(Tile(label, words.counted(share), words.chance_range(share)))
    return [] if question.is_one_game else found


def table(findings: Findings) -> tables.Frame:
    """The tiles' figures and those of length, each with its base."""
    rows = [(f"Outcome: {name} (% of all games)", share, 100) for name, share in findings.outcomes.items()]
    figures: list[tuple[str, Estimate | None, int]] = [
        *rows,
        ("A wins (% of games that someone won)", findings.seats.get("a"), 100),
        *(
            (f"{name} ({lengths.unit}, of games that ended)", figure, 1)
            for lengths in (findings.turns, findings.minutes)
            for name, figure in (
                ("Median length", lengths.median),
                ("Mean length", lengths.mean),
                ("9 in 10 end within", lengths.nine_in_ten),
            )
        ),
        (
            f"{'Ties' if findings.run.features.loses_cards else 'Wars'} per game that ended",
            findings.wars_per_game,
            1,
        ),
    ]
    return tables.frame(
        {"Figure": name, **tables.estimate_columns("Value", figure, scale)} for name, figure, scale in figures
    )


def method(question: Question) -> str | None:
    """How the games were dealt."""
    if question.mode == "cards":
        rules = question.run.played_rules
        limited = rules.turn_limit or rules.war_limit or rules.ending == "one-pass"
        return (
            "Each game is a fresh deal of that many cards to you and the rest to B, not a game that came to "
            f"those counts in play.{' Any limit on its length counts from here.' * bool(limited)}"
        )
    if question.is_one_game:
        return None
    return "Each game is dealt at random from all the deals that fit what is known."
