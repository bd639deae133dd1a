"""Explore's figures below the length chart, in the order of the screen."""

from dataclasses import replace

import htpy as h

from war.analysis import tables
from war.analysis.explore import length_sentences, seat_sentences, sheets, tiles, win_sentences
from war.analysis.findings import NOTABLE
from war.analysis.wins import WELL_SAMPLED
from war.runs.table_files import write_workbook
from war.ui import controls, downloads, parts
from war.ui.charts import MEASURE_TITLES
from war.ui.explore import own_games, plots
from war.ui.explore.explored import Explored
from war.ui.settings import File

TITLE = "How long is a game of War?"
SUBJECTS = {"weight": "Strength of A's hand", "advantage": "A's early lead"}
"""The measures in plain words. Their own names are for the reader who goes looking."""


def wins(page: Explored) -> h.Node:
    charts = [_wins(page, measure) for measure in page.findings.measures if page.findings.seats]
    fits = [_fit(page, measure) for measure in page.findings.measures]
    return parts.columns(*charts, key="wins"), parts.columns(*fits, key="fits")


def _wins(page: Explored, measure: str) -> h.Node:
    found, curve, settings = page.findings, page.findings.wins(measure), page.settings
    fair = found.fair_share, win_sentences.fair_share(found)
    standard = page.standard.wins(measure) if page.is_near_standard and found.players == 2 else None
    looking = settings.request.file or settings.is_open(f"{measure}-spread")  # As a notebook's user is.
    chart = plots.wins(curve, standard, fair, (MEASURE_TITLES if looking else SUBJECTS)[measure])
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

    label = f"{SUBJECTS[measure]}, in detail"
    return h.div[
        parts.fold(page.settings, f"{measure}-spread", label, statistics, holds=[f"{measure}-counts"])
    ]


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


def games_to_watch(page: Explored) -> h.Node:
    games = page.findings.notable_games()
    offered = [
        parts.link(label, page.replay(games[name]), kind="war-button")
        for name, label in NOTABLE.items()
        if name in games
    ]
    return offered and [h.h2(class_="war-screen")["Watch a game"], parts.row(offered)]


def for_those_who_look(page: Explored) -> h.Node:
    more = parts.fold(
        page.settings, "more-figures", "More figures", lambda: _figures(page), holds=["figures", "wars"]
    )
    return h.div(class_="war-folds", data_key="folds")[
        more, _data(page), parts.reproduce(TITLE, page.recipe())
    ]


def _figures(page: Explored) -> h.Node:
    found, source = page.findings, page.source
    lengths = parts.tiles([*tiles.lengths(found), *tiles.more(found)])
    wars, note = parts.grid(tiles.WAR_HEADINGS, tiles.wars(found)), parts.note(tiles.WAR_CAPTION)
    return [
        found.ended > 0
        and source.figures("figures", "Length, in figures", lengths, lambda: sheets.headline(found)),
        # With no ties the table is all noughts, which only a program asks for.
        (found.run.features.has_wars or (page.settings.request.file and not found.run.features.has_ties))
        and source.figures("wars", "How often wars happen", wars, lambda: sheets.wars(found), note),
    ]


def _data(page: Explored) -> h.Node:
    settings, found, run = page.settings, page.findings, page.findings.run
    too_large = not page.running and downloads.rows_allowed(found.summary) < found.games
    book = File(f"{page.source.stem}.xlsx", lambda file: write_workbook(sheets.workbook(found), file))
    excel = downloads.link(settings, "summary.xlsx", "All summary tables (Excel)", book, running=page.running)
    games = downloads.per_game(settings, replace(run, games=found.games), found.summary, page.running)
    workbench = h.a(href=downloads.workbench(settings))["Open the Workbench"]
    return parts.details(
        "Take the data",
        too_large
        and [
            parts.note("The whole table is too large to build here. With War Lab installed, this writes it:"),
            parts.command(page.recipe("games.parquet").command),
        ],
        parts.row(excel, games),
        h.p[workbench, " to filter, sort and plot the games themselves."],
    )
