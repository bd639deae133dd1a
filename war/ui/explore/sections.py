"""Explore's figures below the length chart, in the order of the screen."""

from dataclasses import replace

import htpy as h

from war.analysis import tables
from war.analysis.explore import length_sentences, seat_sentences, sheets, tiles, win_sentences
from war.analysis.findings import NOTABLE
from war.analysis.wins import WELL_SAMPLED
from war.runs.table_files import write_workbook
from war.ui import controls, downloads, parts
from war.ui.explore import own_games, plots
from war.ui.explore.explored import Explored
from war.ui.settings import File

TITLE = "How long is a game of War?"
MEASURES = ("weight", "advantage")


def wins(page: Explored) -> h.Node:
    charts = [_wins(page, measure) for measure in MEASURES if page.findings.seats]
    fits = [_fit(page, measure) for measure in MEASURES]
    return parts.columns(*charts, key="wins"), parts.columns(*fits, key="fits")


def _wins(page: Explored, measure: str) -> h.Node:
    found, curve = page.findings, page.findings.wins(measure)
    fair = found.fair_share, win_sentences.fair_share(found)
    outline = plots.STANDARD + (", two players" if found.players > 2 else "") if page.outlined else None
    chart = plots.wins(curve, page.standard.wins(measure), fair, outline)
    dots = "" if found.exact else f". Shading is the 95% interval; pale dots have under {WELL_SAMPLED} games"
    return replace(page.source, games=page.source.games + dots).chart(
        measure, win_sentences.title(found, measure), chart, lambda: tables.wins_and_fit(curve)
    )


def _fit(page: Explored, measure: str) -> h.Node:
    curve = page.findings.wins(measure)

    def statistics() -> h.Node:
        strong, title = tiles.strong_hands(curve), f"Games by {curve.name.lower()}"
        return [
            h.p[win_sentences.slope(curve), " ", win_sentences.definition(page.findings, measure)],
            h.p(data_figure="line")[win_sentences.fit(curve)],
            strong and [parts.note("On that line, A wins:"), parts.tiles(strong)],
            page.source.chart(
                f"{measure}-counts", title, plots.spread(curve), lambda: tables.wins_and_fit(curve)
            ),
        ]

    return h.div[parts.fold(page.settings, f"{measure}-spread", f"{curve.name} in detail", statistics)]


def our_own(page: Explored) -> h.Node:
    if not page.placing:
        return own_games.box(page.settings), page.own and parts.note(own_games.TOO_FEW)
    source = replace(page, findings=page.placing.simulated).source
    return own_games.box(page.settings), own_games.placed(source, page.placing)


def outcomes(page: Explored) -> h.Node:
    """What qualifies the answer: games with no winner, a turn limit and the deal's fairness."""
    found = page.findings
    said, unfair = length_sentences.endings(found), seat_sentences.unfair_deal(found)
    deal = unfair or seat_sentences.fair_deal(found)
    return [
        said and [h.h2["How games end"], h.p[" ".join(said)]],
        deal and [h.h2["Each seat's chance"], h.p[deal], parts.tiles(tiles.seats(found))],
        unfair and parts.row(controls.button("Set left-over cards aside", {"leftovers": "aside"})),
    ]


def length_figures(page: Explored) -> h.Node:
    found = page.findings
    figures = [
        parts.tiles(tiles.lengths(found)),
        parts.fold(page.settings, "more-figures", "More figures", lambda: parts.tiles(tiles.more(found))),
    ]
    return found.ended > 0 and page.source.figures(
        "figures", "Length, in figures", figures, lambda: sheets.headline(found)
    )


def games_to_watch(page: Explored) -> h.Node:
    games = page.findings.summary.notable_games()
    offered = [
        parts.link(label, page.replay(games[name]), kind="war-button")
        for name, label in NOTABLE.items()
        if name in games
    ]
    return offered and [h.h2(class_="war-screen")["Watch a game"], parts.row(offered)]


def wars(page: Explored) -> h.Node:
    found = page.findings
    grid, note = parts.grid(tiles.WAR_HEADINGS, tiles.wars(found)), parts.note(tiles.WAR_CAPTION)
    return page.source.figures("wars", "How often wars happen", grid, lambda: sheets.wars(found), note)


def data(page: Explored) -> h.Node:
    settings, found, run = page.settings, page.findings, page.findings.run
    too_large = not page.running and downloads.rows_allowed(found.summary) < found.games
    book = File(f"{page.source.stem}.xlsx", lambda file: write_workbook(sheets.workbook(found), file))
    return [
        h.h2(class_="war-screen")["Take the data"],
        too_large
        and [
            parts.note("The whole table is too large to build here. With War Lab installed, this writes it:"),
            parts.command(page.recipe("games.parquet").command),
        ],
        parts.row(
            downloads.link(
                settings, "summary.xlsx", "All summary tables (Excel)", book, running=page.running
            ),
            downloads.per_game(settings, replace(run, games=found.games), found.summary, page.running),
        ),
        parts.reproduce(TITLE, page.recipe()),
    ]
