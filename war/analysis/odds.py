"""A's chances, given what is known of the deal. Odds are an ordinary run with another way of dealing."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from war.analysis import stats, words
from war.analysis.report import interval, run_report
from war.analysis.run import Run
from war.analysis.summary import Summary
from war.analysis.tables import WIN, estimate_columns, headline
from war.game import counting
from war.game.cards import Hand, Pack
from war.game.dealing import Dealing, Hands, Scored, Seen, joker_value, rest_of
from war.game.describe import count_of
from war.game.errors import InputError, quoted
from war.game.notation import read_hand, read_hands
from war.game.options import as_text, read_number

GAMES_PER_STEP = 20_000


def given_aces(pack: Pack, aces: object) -> Scored:
    possible = counting.hands_by_score(pack, "aces", pack.a_size)[0].tolist()
    count = read_number(as_text(aces))
    if count not in possible:
        raise InputError(
            f"A cannot hold {quoted(aces)} {pack.top_cards}: the pack has {pack.cards.count(pack.highest)}, "
            f"so aces must be a whole number from {possible[0]} to {possible[-1]}."
        )
    return Scored(pack, "aces", (int(count or 0),))


def given_weight(pack: Pack, weight: object) -> Scored:
    possible, wanted = counting.weights(pack)[0], read_number(as_text(weight))
    span = f"from {as_text(possible[0].item())} to {as_text(possible[-1].item())}"
    if wanted is None or not possible[0] <= float(wanted) <= possible[-1]:
        raise InputError(
            f"No hand has a weight of {quoted(as_text(weight))}. With this pack, weight runs {span}."
        )
    if float(wanted) not in possible:
        nearest = possible[np.searchsorted(possible, float(wanted)) - 1 :][:2].tolist()
        raise InputError(
            f"No hand has a weight of {quoted(as_text(weight))}. The nearest are "
            f"{' and '.join(map(as_text, nearest))}."
        )
    return Scored(pack, "sum", (round(float(wanted) + sum(pack.cards) / 2),))


def given_seen(pack: Pack, text: str) -> Seen:
    cards = read_hand(text, name="the list of cards seen", joker=joker_value(pack))
    rest_of(pack, cards)
    if len(cards) > pack.a_size:
        raise InputError(f"That is {len(cards)} cards seen, but A is dealt only {pack.a_size}.")
    return Seen(pack, cards)


def given_hands(pack: Pack, a: str, b: str | None, in_order: bool) -> Hands:
    """With no hand for B, B holds the rest of the pack. With one, the two hands are their own pack."""
    if b is None:
        a_cards = read_hand(a, joker=joker_value(pack))
        if not (b_cards := rest_of(pack, a_cards)):
            raise InputError("B's hand would be empty: A holds the whole pack, and has already won.")
    else:
        deal = read_hands(a, b)
        pack, a_cards, b_cards = deal.pack, deal.a, deal.b
    b_in_order = in_order and b is not None

    def arranged(
        hand: Hand, ordered: bool
    ) -> Hand:  # Sorted, so that one hand gives one answer however typed.
        return hand if ordered else tuple(sorted(hand, reverse=True))

    return Hands(pack, arranged(a_cards, in_order), arranged(b_cards, b_in_order), in_order, b_in_order)


def condition(known: Dealing) -> str:
    """What is known, to follow the word "with"."""
    pack = known.pack
    match known:
        case Scored(score="aces", targets=(aces,)):
            return f"{aces or 'none'} of the {pack.top_cards}"
        case Scored(targets=(total,)):
            return f"a deck weight of {words.signed(as_text(total - sum(pack.cards) / 2))}"
        case Seen(cards=cards):
            return "that first card" if len(cards) == 1 else f"those first {len(cards)} cards"
        case Hands(a=a, b=b):
            return f"{count_of(len(a), 'card')} against {len(b)}"
    return "nothing known"


def answer(known: Dealing, summary: Summary) -> str:
    if chance := stats.win_chance(summary):
        among = "" if summary.outcomes["a"] + summary.outcomes["b"] == summary.games else " that someone wins"
        return f"With {condition(known)}, A wins {words.chance(chance)} of games{among}."
    return f"With {condition(known)}, nobody won any of the {count_of(summary.games, 'game')} played."


def rarity(known: Dealing) -> str | None:
    """How rare so strong a starting hand is, counted exactly. None if it is no starting hand."""
    pack = known.pack
    score: counting.Score = "sum"
    match known:
        case Scored(score="aces", targets=(reached,)):
            score, size, what = "aces", pack.a_size, f"at least that many {pack.top_cards}"
        case Scored(targets=(reached,)):
            size, what = pack.a_size, "at least that weight"
        case Seen(cards=cards):
            size, reached, what = len(cards), sum(cards), "first cards at least that strong, by deck weight"
        case Hands(a=a) if len(a) == pack.a_size:
            weight = words.signed(as_text(sum(a) - sum(pack.cards) / 2))
            size, reached, what = len(a), sum(a), f"a deck weight of at least this hand's {weight}"
        case _:
            return None
    share = counting.share_at_least(pack, score, size, reached)
    if share > 0.2:
        return f"{words.percent(share, 0).capitalize()} of deals give A {what}."
    return f"One deal in {words.one_in(share)} gives A {what}."


def step_runs(run: Run) -> list[Run]:
    """For cards seen one by one: a run for each moment before the last, from before the first card."""
    if not isinstance(seen := run.known, Seen):
        return []
    games = min(run.games, GAMES_PER_STEP)
    return [
        replace(run, games=games, known=replace(seen, cards=seen.cards[:n])) for n in range(len(seen.cards))
    ]


def steps_table(seen: Seen, summaries: Sequence[Summary]) -> pd.DataFrame:
    cards = ["–", *map(seen.pack.name, seen.cards)]
    return pd.DataFrame(
        {
            "Cards seen": n,
            "Last card": card,
            **estimate_columns(WIN, stats.win_chance(summary), 100),
            "Games": summary.games,
        }
        for n, (card, summary) in enumerate(zip(cards, summaries, strict=True))
    )


def figures(summary: Summary, pace: float) -> list[tuple[str, str, str]]:
    """The answer's figures, each as a label, a figure and a note."""
    found = []
    if chance := stats.win_chance(summary):
        found.append(("A wins", words.rounded(chance), words.chance_range(chance)))
    if summary.ended:
        turns, cards = summary.turns.percentile(50), summary.cards_laid.percentile(50)
        found.append(
            ("Time left to play", words.duration(cards * pace), f"typically, or {count_of(turns, 'turn')}")
        )
    for outcome, label in (("draw", "A draw"), ("endless", "Never ends"), ("unfinished", "Unfinished")):
        count = summary.outcomes[outcome]
        if (count or outcome != "unfinished") and (share := stats.share(count, summary.games)):
            found.append((label, words.rounded(share), words.chance_range(share) if count else "none seen"))
    return found


def table(summary: Summary, pace: float) -> pd.DataFrame:
    shares = [
        {
            "Figure": f"Outcome: {outcome} (% of all games)",
            **estimate_columns("Value", stats.share(n, summary.games), 100),
        }
        for outcome, n in summary.outcomes.items()
    ]
    return pd.DataFrame([*headline(summary, pace).to_dict("records"), *shares])


def slug(known: Dealing) -> str:
    """What is known, for a file's name. A hand is too long for one, so it gives a fingerprint."""
    if isinstance(known, Scored):
        total = known.targets[0]
        return (
            f"aces-{total}"
            if known.score == "aces"
            else f"weight-{as_text(total - sum(known.pack.cards) / 2)}"
        )
    return f"hand-{hashlib.sha256(repr(known).encode()).hexdigest()[:8]}"


def odds_report(run: Run, summary: Summary) -> dict[str, Any]:
    chance = stats.win_chance(summary)
    return run_report(run, summary) | {"win": {"p": chance.value if chance else None, "ci": interval(chance)}}
