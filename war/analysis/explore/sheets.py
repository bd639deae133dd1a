"""One run's summary tables, which are also the sheets of its workbook."""

from war.analysis.explore.tiles import WAR_NAMES
from war.analysis.findings import Findings
from war.analysis.stats import Estimate
from war.analysis.tables import WIN, Frame, estimate_columns, frame, lengths, wins, wins_and_fit
from war.game.describe import capital, paragraph
from war.game.options import as_text
from war.game.rules import values_of
from war.version import __version__


def wars(findings: Findings) -> Frame:
    return frame(
        {
            "War": name,
            "Ties in a row": f"{ties} or more" if name == WAR_NAMES[-1] else str(ties),
            "Games with one this deep or deeper": games.count,
            **estimate_columns("Share of games (%)", games, 100),
            "One game in": 1 / games.value if games.count else None,
            "Per game that ended": per_game,
        }
        for name, (ties, games, per_game) in zip(WAR_NAMES, findings.war_depths, strict=True)
    )


def headline(findings: Findings) -> Frame:
    turns, minutes = findings.turns, findings.minutes
    extremes = {"Shortest game (turns)": turns.shortest, "Longest game (turns)": turns.longest}
    figures = [
        ("Median length (turns)", turns.median, 1),
        ("Mean length (turns)", turns.mean, 1),
        ("9 in 10 games stay within (turns)", turns.nine_in_ten, 1),
        ("Median length (minutes)", minutes.median, 1),
        ("Mean length (minutes)", minutes.mean, 1),
        ("9 in 10 games stay within (minutes)", minutes.nine_in_ten, 1),
        (f"{capital(findings.tie_word)}s per game", findings.wars_per_game, 1),
        (WIN, findings.seats.get("a"), 100),
        *((name, Estimate(length), 1) for name, length in extremes.items() if length is not None),
        ("Standard deviation of length (turns)", turns.deviation, 1),
        ("Mean cards laid", findings.cards_laid.mean, 1),
        ("Games of even length (%)", findings.even_lengths, 100),
    ]
    if findings.players > 2:
        figures += [(f"{seat.upper()} wins (%)", share, 100) for seat, share in findings.seats.items()][1:]
        figures.append(("Median time until someone is out (minutes)", findings.first_out.median, 1))
        figures.append(("Mean time until someone is out (minutes)", findings.first_out.mean, 1))
    return frame(
        {"Figure": name, **estimate_columns("Value", value, scale)} for name, value, scale in figures
    )


def outcomes(findings: Findings) -> Frame:
    return frame(
        {"Outcome": name, "Games": share.count, **estimate_columns("Share (%)", share, 100)}
        for name, share in findings.outcomes.items()
    )


def fits(findings: Findings) -> Frame:
    rows = []
    for curve in map(findings.wins, findings.measures):
        figures = {"Mean": curve.mean, "SD": curve.deviation}
        if line := curve.line:
            figures |= {"Slope": line.slope_estimate, "Intercept": line.at(0), "R squared": line.r2}
        figures |= {f"Chance at {hand.deviations} SD": hand.possible for hand in curve.strong_hands}
        rows += [
            {"Measure": curve.name, "Figure": name, **estimate_columns("Value", figure)}
            for name, figure in figures.items()
        ]
    return frame(rows)


def settings(findings: Findings) -> Frame:
    run = findings.run
    facts = {"version": __version__, "seed": run.seed, "games": findings.games, "pace": findings.pace}
    if findings.exact:
        facts |= {"seed": "none", "exact": findings.played}
    rows = [(name, as_text(value)) for name, value in (facts | values_of(run.rules)).items()]
    return frame([("rules", paragraph(run.rules)), *rows], ["Setting", "Value"])


def workbook(findings: Findings) -> dict[str, Frame]:
    """Every summary table that means something under the rules, by sheet name."""
    run = findings.run
    top = capital(run.dealing.pack.top_cards) if run.rules.cards_up > 1 else "Aces"
    sheets = {
        "Summary": headline(findings),
        "Outcomes": outcomes(findings),
        "Length in turns": lengths(findings.turns.histogram()),
        "Length in minutes": lengths(findings.minutes.histogram()),
        "Deck weight": wins_and_fit(findings.weight),
        "Initial advantage": wins_and_fit(findings.advantage),
        "Fitted lines": fits(findings),
        top: wins(findings.aces).rename(columns={findings.aces.name: f"{top} held"}),
        "Wars": wars(findings),
        "Rules": settings(findings),
    }
    if not run.features.weight_varies:
        del sheets["Deck weight"], sheets[top]
    if run.features.loses_cards:
        del sheets["Wars"]
    return sheets
