"""The card table's data: a window of turns in full, and the whole game in outline."""

import hashlib
from typing import Any

import numpy as np
import streamlit as st

from war.game.engine import Turn
from war.game.recording import Recording
from war.game.text import log
from war.game.text.describe import count_of
from war.ui import charts, components
from war.ui.charts import A_COLOUR, B_COLOUR, INK, Figure, axis, line
from war.ui.state import Settings

STRIDE = 300
"""The browser holds three stretches of so many turns, however long the game is."""

OUTLINE_POINTS = 800
MARKED_WARS = 300


def fingerprint(game: Recording) -> str:
    return hashlib.sha256(repr((game.deal, game.rules, game.seed, game.game)).encode()).hexdigest()[:8]


def window_around(game: Recording, turn: int) -> range:
    first = max(turn // STRIDE - 1, 0) * STRIDE
    return range(first, min(first + 3 * STRIDE, game.turns + 1))


def _call(turn: Turn) -> str:
    war = (
        ("", "War! ", "Double war! ", "Triple war! ")[turn.depth]
        if turn.depth < 4
        else f"{turn.depth} wars in a row! "
    )
    return war + (f"{turn.winner.upper()} takes {count_of(len(turn.pot), 'card')}." if turn.winner else "")


def _record(game: Recording, turn: Turn) -> dict[str, Any]:
    pack = game.deal.pack
    laid = zip(*((battle.a_lays, battle.b_lays) for battle in turn.battles), strict=True)
    return {
        "lays": [[list(map(pack.name, cards)) for cards in side if cards] for side in laid],
        "holds": (turn.a_holds, turn.b_holds),
        "winner": turn.winner,
        "depth": turn.depth,
        "call": _call(turn),
        "lines": [log.sentence(entry, pack) for entry in log.lines([turn])],
    }


def table_data(game: Recording, turn: int) -> dict[str, Any]:
    window = window_around(game, turn)
    records = [_record(game, played) for played in game.replay_window(window)]
    if window.start == 0:
        dealt = (len(game.deal.a), len(game.deal.b))
        records.insert(
            0, {"lays": [[], []], "holds": dealt, "call": "The cards are dealt. Press Play or Step."}
        )
    later_wars = np.flatnonzero(np.frombuffer(game.depths, np.uint8)[window.stop :])
    figure = outline(game)
    return {
        "id": fingerprint(game),
        "turn": turn,
        "turns": game.turns,
        "first": window.start,
        "window": records,
        "laterWar": int(window.stop + later_wars[0]) if len(later_wars) else None,
        "ending": log.ending(game),
        "figure": charts.as_json(figure),
        "height": figure["layout"]["height"],
        "margins": (charts.MARGINS["l"], charts.MARGINS["r"]),
    }


def _thinned(values: Any, most: int) -> Any:
    """The turns to draw: all of them, or the highest point of each of `most` stretches."""
    width = -(-len(values) // most)
    padded = np.pad(values.astype(np.int16), (0, -len(values) % width), constant_values=-999)
    return padded.reshape(-1, width).argmax(axis=1) + np.arange(0, len(values), width)


def outline(game: Recording) -> Figure:
    """Each player's cards, the wars and the aces, over the whole game."""
    pack = game.deal.pack
    a_holds, a_aces, depths = (
        np.frombuffer(h, np.uint8).astype(np.int16) for h in (game.a_holds, game.a_aces, game.depths)
    )
    aces = pack.cards.count(pack.highest)
    b_holds, b_aces = len(pack.cards) - a_holds, aces - a_aces
    last = game.table_after(game.turns)  # A game that ends in a war leaves cards that nobody holds.
    b_holds[-1], b_aces[-1] = last.holds("b"), [*last.hands["b"], *last.piles["b"]].count(pack.highest)
    x = np.unique([0, game.turns, *_thinned(a_holds, OUTLINE_POINTS), *_thinned(-a_holds, OUTLINE_POINTS)])
    wars = _thinned(depths, MARKED_WARS if np.count_nonzero(depths) > MARKED_WARS else len(depths))
    wars = wars[depths[wars] > 0]

    def ace_strip(held: Any, player: str, colour: str) -> charts.Trace:
        hover = f"Turn %{{x:,}}: {player} holds %{{y}} of the {pack.top_cards}<extra></extra>"
        fill = {"stackgroup": "aces", "fillcolor": colour, "line": {"width": 0, "shape": "hv"}}
        return line(x, held[x], player, colour, yaxis="y2", showlegend=False, hovertemplate=hover) | fill

    holds = "Turn %{x:,}: %{y} cards"
    traces = [
        line(x, a_holds[x], "A", A_COLOUR, hovertemplate=holds),
        line(
            x,
            b_holds[x],
            "B",
            B_COLOUR,
            hovertemplate=holds,
            opacity=0.55 if game.turns > 2 * OUTLINE_POINTS else 1,
        ),
        {
            **{
                "type": "scatter",
                "mode": "markers",
                "name": "Wars",
                "x": wars,
                "y": np.zeros(len(wars), int),
            },
            "marker": {
                "symbol": "triangle-up",
                "color": INK,
                "size": np.minimum(3 + 3 * depths[wars], 15),
                "line": {"width": 0},
            },
            "customdata": depths[wars],
            "hovertemplate": "Turn %{x:,}: war of depth %{customdata}<extra></extra>",
            "cliponaxis": False,
        },
        ace_strip(a_aces, "A", A_COLOUR),
        ace_strip(b_aces, "B", B_COLOUR),
    ]
    loop: dict[str, Any] = {
        "type": "rect",
        "x0": game.cycle_start,
        "x1": game.turns,
        "y0": 0,
        "y1": 1,
        "yref": "paper",
        "layer": "below",
    }
    loop |= {
        "fillcolor": charts.GREEN,
        "opacity": 0.22,
        "line": {"width": 0},
        "name": "The loop",
        "showlegend": True,
    }
    figure = charts.figure(
        traces,
        axis(
            "Turn",
            range=[0, game.turns],
            anchor="y2",
            showgrid=False,
            **({"dtick": 1} if game.turns < 8 else {}),
        ),
        axis("Cards held", range=[0, len(pack.cards)], domain=[0.26, 1]),
        yaxis2=axis(pack.top_cards.capitalize(), range=[0, aces], domain=[0, 0.16], tickvals=[0, aces]),
        shapes=[loop] if game.outcome == "endless" else [],
    )
    # The browser places the current turn's marker by the margins, so nothing may widen them.
    figure["layout"]["margin"] = charts.MARGINS | {"autoexpand": False}
    figure["layout"]["legend"] |= {
        "traceorder": "normal",
        "x": 1,
        "xanchor": "right",
        "itemwidth": 30,
        "font": {"size": 11},
    }
    return figure


def show(settings: Settings, game: Recording) -> None:
    def rest() -> None:
        where = st.session_state["player"].get("rest")
        if where and where["id"] == fingerprint(game):
            settings.change(
                **{name: settings.options[name].read(name, where[name]) for name in ("turn", "speed")}
            )

    if settings["turn"] > game.turns:
        settings.fill(turn=game.turns)
    speeds = {"speed": settings["speed"], "speeds": list(settings.options["speed"].choices)}
    components.mount("player", "player", table_data(game, settings["turn"]) | speeds, on_rest_change=rest)
