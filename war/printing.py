"""Results as the command prints them for people."""

import textwrap

from war.analysis import stats, tables, words
from war.analysis.compare import side_by_side
from war.analysis.compare.comparison import Compared, Comparison, differences_in_words
from war.analysis.odds import chances as odds_answer
from war.analysis.published import reproduction, verdict
from war.analysis.tables import estimate_in
from war.game.fast.dealing import KnownHands, Seen
from war.game.text.describe import count_of, paragraph, variant_names
from war.game.text.variants import write_variant
from war.runs.run import Run
from war.runs.summary import Summary


def _wrapped(*paragraphs: str | None) -> str:
    return "\n".join(textwrap.fill(text, 100) for text in paragraphs if text)


def _heading(run: Run, games: int) -> str:
    return _wrapped(
        paragraph(run.rules, run.own_pack), f"{count_of(games, 'game')}, seed {run.seed}. Margins are 95%."
    )


def _figures(summary: Summary, pace: float) -> str:
    table = tables.headline(summary, pace).dropna(subset="Value")
    lines = []
    for row in table.to_dict("records"):
        estimate = estimate_in(row, "Value")
        text = words.plus_minus(estimate, most=2) if estimate.margin > 0 else f"{estimate.value:,.10g}"
        lines.append(f"  {row['Figure']:<38}{text}")
    return "\n".join(lines)


def simulation(run: Run, summary: Summary, pace: float) -> str:
    outcomes, games = summary.outcomes, summary.notable_games()
    fits = [
        f"{tables.MEASURES[measure]}: {words.equation(line, measure)}"
        for measure in ("weight", "advantage")
        if (line := stats.fit_line(summary.by(measure)))
    ]
    worth_a_look = ", ".join(f"{name} {number}" for name, number in games.items())
    parts = [
        _heading(run, summary.games),
        _wrapped(
            words.typical_game(summary, pace),
            f"A won {outcomes['a']:,} and B won {outcomes['b']:,}.",
            *words.odd_outcomes(summary),
        ),
        _figures(summary, pace),
        _wrapped(*fits, f"Games for `war replay --game`: {worth_a_look}." if games else None),
    ]
    return "\n\n".join(filter(None, parts))


def chances(run: Run, summary: Summary, pace: float) -> str:
    known, chance = run.dealing, stats.win_chance(summary)
    hands = (
        {"A": known.a, "B": known.b}
        if isinstance(known, KnownHands)
        else {"Seen": known.cards}
        if isinstance(known, Seen)
        else {}
    )
    parts = [
        _heading(run, summary.games),
        _wrapped(*(f"{name}: {known.pack.names(hand)}" for name, hand in hands.items())),
        _wrapped(
            odds_answer.answer(known, summary),
            f"The 95% interval is {words.chance_range(chance)}." if chance else None,
            words.typical_game(summary, pace),
            *words.odd_outcomes(summary),
            odds_answer.rarity(known),
        ),
    ]
    return "\n\n".join(filter(None, parts))


def comparison(asked: Comparison, result: Compared, pace: float) -> str:
    rules = [run.rules for run in asked.variants]
    names = variant_names(rules)
    table = side_by_side.in_words(side_by_side.figures_table(asked, result, names, pace))
    table.columns = [f"({n})" for n in range(1, len(names) + 1)]
    key = [
        f"({n}) {name}: {write_variant(variant)}"
        for n, (name, variant) in enumerate(zip(names, rules, strict=True), 1)
    ]
    size = (
        f"{count_of(result.games, 'game')} each, seed {asked.variants[0].seed}. Lengths cover the games "
        "that ended."
    )
    return "\n\n".join(
        [_wrapped(*differences_in_words(asked, result, names)), "\n".join(key), table.to_string(), size]
    )


def published(findings: list[reproduction.Finding]) -> str:
    lines, source = [reproduction.tally_of(findings)], None
    for finding in findings:
        if finding.claim.source != source:
            source = finding.claim.source
            lines.append(f"\n{source.name}, {source.link}")
        lines.append(f"  {finding.claim.text}")
        lines.append(
            f"      published {finding.published_text:<17} ours {finding.our_text:<20} {finding.verdict}"
        )
    return "\n".join(lines) + "\n\n" + _wrapped(verdict.RULE)
