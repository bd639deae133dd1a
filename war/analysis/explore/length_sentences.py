"""What a run says about how long games take and how they end."""

import math

import numpy as np

from war.analysis import claims, stats, words
from war.analysis.claims import Claim
from war.analysis.findings import Findings
from war.analysis.lengths import Lengths
from war.game.describe import capital, count_of
from war.game.presets import preset_name
from war.game.rules import MAX_TURNS, can_be_endless

ROUGH = 0.1
"""A time is called rough when its margin is over this share of it."""
FEW_GAMES = 1_000
FEWEST_IN_TAIL = 300
"""A halving is timed only if so many games outlast it, which gives its time to within about 6%."""
STRAIGHT = 0.2
"""A tail is close to straight if no halving takes this much more or less time than their average."""


def answer(findings: Findings) -> str:
    """The headline: "A typical game takes 14 minutes." """
    if not findings.is_fair_sample:
        return f"{findings.games:,} of the {findings.run.games:,} deals have been played."
    median = findings.minutes.median
    return f"{_typical(findings)} takes {words.minutes(median.value)}." if median else _none_ended(findings)


def _typical(findings: Findings) -> str:
    if claims.is_most(findings.not_ended):
        return "Most games do not end. One that does typically"
    return "A typical game, if it ends," if findings.not_ended.count else "A typical game"


def _none_ended(findings: Findings) -> str:
    if findings.games == 1:
        return "The one game played did not end."
    games = f"{findings.games:,} {'deals' if findings.exact else 'games played'}"
    return f"None of the {games} came to an end."


def follow_up(findings: Findings) -> str | None:
    """The line under the answer: "9 in 10 end within 39 minutes.", or how little so few games say."""
    median, slow = findings.minutes.median, findings.minutes.nine_in_ten
    if not findings.is_fair_sample:
        return "They are played in order, so they are no fair sample: the figures come when all are done."
    if not median or not slow:
        return None
    games = count_of(findings.ended, "game") + (" that ended" if findings.not_ended.count else "")
    if not median.has_interval:
        return f"That rests on {games}: too few to trust."
    games = f"only {games}" if findings.ended < FEW_GAMES else games
    least, most = words.minutes(median.low, math.floor), words.minutes(median.high, math.ceil)
    if median.margin > ROUGH * median.value and least != most:
        return f"With {games}, it could be {words.from_to(least, most)}."
    if not slow.has_interval:
        return f"With {games}, it is too soon to say how long the slow ones take."
    within = words.minutes(slow.value, words.upwards)
    if findings.not_ended.count:
        return f"Of those that end, 9 in 10 do so within {within}."
    return f"9 in 10 end within {within}."


def against_standard(findings: Findings, standard: Findings) -> str | None:
    """How the typical time differs from that under the standard rules. None if these are those rules."""
    ours, theirs = findings.minutes.median, standard.minutes.median
    same = findings.run.played_rules == standard.run.played_rules
    if same or not ours or not theirs or not findings.is_fair_sample:
        return None
    change = stats.difference(ours, theirs)
    if (claim := claims.of_gap(change)).differs:
        rough = "roughly " if change.margin > abs(change.value) / 4 else ""
        way = "shorter" if claim is Claim.LOWER else "longer"
        text = f"{rough}{words.minutes(abs(change.value))} {way} than with the standard rules"
        text += _unrounded(ours.value, theirs.value)
    elif change.margin <= ROUGH * theirs.value:
        text = "about as long as with the standard rules"
    else:
        ended = " ended" if findings.not_ended.count else ""
        return f"Too few games{ended} to tell this from the standard rules."
    if findings.not_ended.count:
        return f"Games that end are {text}, but {words.rounded(findings.not_ended)} do not end."
    return f"{capital(text)}."


def _unrounded(ours: float, theirs: float) -> str:
    """Both times more finely, where the whole minutes that a visitor has seen would not add up."""
    if not all(words.minutes(time).endswith("minutes") for time in (ours, theirs)):
        return ""
    adds_up = abs(round(ours) - round(theirs)) == round(abs(ours - theirs))
    return "" if adds_up else f" ({ours:.1f} minutes against {theirs:.1f})"


def sums(findings: Findings) -> str | None:
    """Where two cards are turned up: how many sums a player does, at one a turn and one in each war."""
    rules, turns, ties = findings.run.rules, findings.turns, findings.summary.wars
    if rules.cards_up == 1 or not turns.median or min(findings.run.dealing.sizes) < 2:
        return None
    if findings.players > 2:  # A summary does not say who fought each war, or when each player went out.
        many, wars = count_of(round(turns.median.value), "sum"), ", and more in wars" * rules.has_wars
        return f"A player who lasts a typical game does about {many}{wars}."
    fought = ties.mean - findings.summary.cut_short / findings.ended if rules.has_wars else 0
    laid = findings.cards_laid.tally  # The typical game is the one that takes the typical time.
    many = count_of(round(laid.percentile(50) * (turns.tally.mean + fought) / laid.mean), "sum")
    return f"Each player does about {many} in a typical game."


def length_title(lengths: Lengths) -> str:
    """The length chart's finding: "Half of games take 8 to 25 minutes"."""
    first, third, ended = lengths.percentile(25), lengths.percentile(75), lengths.tally.total
    if not first or not third or lengths.shortest is None or lengths.longest is None:
        return "No game ended"

    def between(low: float, high: float) -> str:
        return words.from_to(words.length(low, lengths.unit), words.length(high, lengths.unit))

    if ended < 100 and not lengths.exact:
        games = "The one game" if ended == 1 else f"The {ended} games"
        which = " that ended" if ended < lengths.games else ""
        return f"{games}{which} took {between(lengths.shortest, lengths.longest)}"
    below, up_to = lengths.tally.within([lengths.tally.percentile(25) - 1, lengths.tally.percentile(75)])
    many = "Most" if up_to - below > 0.6 * ended else "Half of"
    games = "games that end" if ended < lengths.games else "games"
    return f"{many} {games} take {between(first.value, third.value)}"


def halving(lengths: Lengths) -> str | None:
    """The log view's finding, where three halvings or more can be timed and all take about as long."""
    tally = lengths.tally
    left = [tally.total >> times for times in range(1, 12) if tally.total >> times >= FEWEST_IN_TAIL]
    gaps = np.diff([tally.nth(tally.total - games) for games in left])
    if len(gaps) < 3 or not gaps.all() or np.abs(gaps / gaps.mean() - 1).max() > STRAIGHT:
        return None
    if tally.values[-1] < tally.nth(tally.total - left[-1]) + 3 * gaps.mean():  # A limit cuts the tail off.
        return None
    time = words.length(float(f"{gaps.mean() * lengths.step:.2g}"), lengths.unit)
    of_those = " of those that end" if tally.total < lengths.games else ""
    return f"Past the typical game, the share{of_those} still going halves every {time}"


def endings(findings: Findings) -> list[str]:
    """Whatever there is to say about games with no winner, and about a turn limit."""
    return [*odd_outcomes(findings), *filter(None, [no_endless_game(findings), turn_limit(findings)])]


def odd_outcomes(findings: Findings) -> list[str]:
    """A sentence each for draws, endless games and unfinished games, if there are any."""
    meanings = {
        "draw": "ended in a draw.",
        "endless": "can never end: the hands come back to an earlier position.",
        "unfinished": f"had not ended after {MAX_TURNS:,} turns, with no proof of a loop.",
    }
    thing = "deal" if findings.exact else "game"
    sentences = [
        f"{count_of(share.count, thing)} of {share.total:,}, or {words.chance(share)}, {meaning}"
        for outcome, meaning in meanings.items()
        if (share := findings.outcomes[outcome]).count
    ]
    if 0 < findings.ended < findings.games:
        sentences.append(f"Figures of length cover only the {count_of(findings.ended, thing)} that ended.")
    return sentences


def no_endless_game(findings: Findings) -> str | None:
    """What it means that no game was endless, under rules that could have one."""
    if findings.not_ended.count or not can_be_endless(findings.run.rules, findings.run.own_pack):
        return None
    if findings.exact:
        return f"No game is endless: all {findings.games:,} deals come to an end."
    none = f"Endless games: none in {findings.games:,}."
    if preset_name(findings.run.rules) == "kebmoore" and not findings.run.known:
        return f"{none} They do exist under these rules, but are too rare for random deals to meet."
    return f"{none} Nothing is shuffled after the deal, so a rare one may still exist."


def turn_limit(findings: Findings) -> str | None:
    """The turn limit in minutes, and how many games last that long."""
    limit, turns, minutes = findings.run.rules.turn_limit, findings.turns.mean, findings.minutes.mean
    if not limit or not turns or not minutes:
        return None
    reached = findings.share(findings.ended - int(findings.summary.turns.within(limit - 1)))
    time = words.minutes(limit * minutes.value / turns.value)
    return (
        f"The limit of {count_of(limit, 'turn')} is about {time} of play. "
        f"Games that reach it: {words.how_often(reached).removesuffix(' of games')}."
    )
