"""A's chances, given what is known of the deal. Odds are an ordinary run with another way of dealing."""

from dataclasses import replace
from typing import Any

import numpy as np

from war.analysis import stats
from war.analysis.report import interval, run_report
from war.game.cards import Hand, Pack
from war.game.errors import InputError, quoted
from war.game.fast import counting
from war.game.fast.dealing import KnownHands, Scored, Seen, joker_value, rest_of
from war.game.options import as_text, read_number
from war.game.text.notation import read_hand, read_hands
from war.runs.run import Run
from war.runs.summary import Summary

GAMES_PER_STEP = 20_000


def given_aces(pack: Pack, aces: object) -> Scored:
    possible = counting.hands_by_score(pack, "aces", pack.a_size)[0].tolist()
    count = read_number(as_text(aces))
    if count not in possible:
        raise InputError(
            f"A cannot hold {quoted(aces)} {pack.top_cards}: the pack has {pack.cards.count(pack.highest)}, "
            f"so aces must be a whole number from {possible[0]} to {possible[-1]}."
        )
    return Scored(pack, (pack.a_size, len(pack.cards) - pack.a_size), "aces", (int(count or 0),))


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
    return Scored(
        pack, (pack.a_size, len(pack.cards) - pack.a_size), "sum", (round(float(wanted) + pack.even_share),)
    )


def given_seen(pack: Pack, text: str) -> Seen:
    cards = read_hand(text, name="the list of cards seen", joker=joker_value(pack))
    rest_of(pack, cards)
    if len(cards) > pack.a_size:
        raise InputError(f"That is {len(cards)} cards seen, but A is dealt only {pack.a_size}.")
    return Seen(pack, (pack.a_size, len(pack.cards) - pack.a_size), cards)


def given_hands(pack: Pack, a: str, b: str | None, in_order: bool) -> KnownHands:
    """With no hand for B, B holds the rest of the pack. With one, the two hands are their own pack."""
    if b is None:
        a_cards = read_hand(a, joker=joker_value(pack))
        if not (b_cards := rest_of(pack, a_cards)):
            raise InputError("B's hand would be empty: A holds the whole pack, and has already won.")
    else:
        deal = read_hands(a, b)
        pack, (a_cards, b_cards) = deal.pack, deal.hands
    b_in_order = in_order and b is not None

    def arranged(hand: Hand, ordered: bool) -> Hand:
        """Sorted unless its order counts, so that one hand gives one answer however it is typed."""
        return hand if ordered else tuple(sorted(hand, reverse=True))

    hands = (arranged(a_cards, in_order), arranged(b_cards, b_in_order))
    return KnownHands(pack, (len(a_cards), len(b_cards)), hands, (in_order, b_in_order))


def step_runs(run: Run) -> list[Run]:
    """For cards seen one by one: a run for each moment before the last, from before the first card."""
    if not isinstance(seen := run.known, Seen):
        return []
    games = min(run.games, GAMES_PER_STEP)
    return [
        replace(run, games=games, known=replace(seen, cards=seen.cards[:n])) for n in range(len(seen.cards))
    ]


def odds_report(run: Run, summary: Summary) -> dict[str, Any]:
    chance = stats.win_chance(summary)
    return run_report(run, summary) | {"win": {"p": chance.value if chance else None, "ci": interval(chance)}}
