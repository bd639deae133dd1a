"""Our own games: the box that they are typed in, and where they stand among the simulated ones."""

from dataclasses import replace

import htpy as h

from war.analysis import words
from war.analysis.explore import own_games
from war.analysis.explore.own_games import Placing
from war.analysis.explore.typed_lengths import OwnGames, read_lengths, stated_units
from war.game.errors import InputError
from war.ui import controls, parts
from war.ui.exhibits import Source
from war.ui.explore import marks
from war.ui.settings import Settings

EXAMPLES = {"minutes": "12 31 8:30", "turns": "245 610 132"}
TOO_FEW = "Too few simulated games have ended to place yours among them."


def read(settings: Settings) -> tuple[OwnGames | None, str | None]:
    """The games typed, or why they cannot be read."""
    try:
        return read_lengths(settings["ours"], settings["unit"]) if settings["ours"].strip() else None, None
    except InputError as error:
        return None, str(error)


def box(settings: Settings) -> h.Node:
    (own, fault), unit = read(settings), replace(settings.options["unit"], label="These are in")
    return parts.asks(
        h.h2["Our own games"],
        controls.typing("ours", settings.options["ours"], EXAMPLES[settings["unit"]]),
        not stated_units(settings["ours"])
        and controls.choice("unit", unit, labelled=True, kind="war-small war-inline"),
        fault and parts.notice(fault),
        own and parts.note(own_games.as_read(own)),
    )


def placed(source: Source, placing: Placing) -> h.Node:
    pace = placing.fitting_pace
    refit = pace is not None and controls.button(
        f"Use the pace that fits: {words.plain(pace)} s a card", {"pace": pace}
    )
    return h.div(class_="war-columns", data_key="placed", data_figure="ours")[
        h.div(class_="war-below")[
            h.p[placing.sentence], placing.causes and h.p[placing.causes], refit and parts.row(refit)
        ],
        h.div[
            source.chart(
                "averages",
                placing.averages_title,
                marks.many_averages(placing),
                placing.table,
                topic=f"averages-of-{placing.size}-in-{placing.own.unit}",
            )
        ],
    ]
