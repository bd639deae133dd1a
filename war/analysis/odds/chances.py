"""A's chances as sentences, figures and tables."""

import hashlib
from collections.abc import Sequence

import pandas as pd

from war.analysis import stats, words
from war.analysis.tables import WIN, estimate_columns, headline
from war.game.fast import counting
from war.game.fast.dealing import Dealing, KnownHands, Scored, Seen
from war.game.options import as_text
from war.game.text.describe import count_of
from war.runs.summary import Summary


def condition(known: Dealing) -> str:
    """What is known, to follow the word "with"."""
    pack = known.pack
    match known:
        case Scored(score="aces", targets=(aces,)):
            return f"{aces or 'none'} of the {pack.top_cards}"
        case Scored(targets=(total,)):
            return f"a deck weight of {words.signed(as_text(total - pack.even_share))}"
        case Seen(cards=cards):
            return "that first card" if len(cards) == 1 else f"those first {len(cards)} cards"
        case KnownHands(hands=(a, b)):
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
        case KnownHands(hands=(a, _)) if len(a) == pack.a_size:
            weight = words.signed(as_text(sum(a) - pack.even_share))
            size, reached, what = len(a), sum(a), f"a deck weight of at least this hand's {weight}"
        case _:
            return None
    share = counting.share_at_least(pack, score, size, reached)
    if share > 0.2:
        return f"{words.percent(share, 0).capitalize()} of deals give A {what}."
    return f"One deal in {words.one_in(share)} gives A {what}."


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
            f"aces-{total}" if known.score == "aces" else f"weight-{as_text(total - known.pack.even_share)}"
        )
    return f"hand-{hashlib.sha256(repr(known).encode()).hexdigest()[:8]}"
