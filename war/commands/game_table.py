"""`war.game_table`, which has no command: `--out` writes the same table."""

from functools import partial

import pandas as pd

from war.commands.job import Job
from war.commands.odds import KNOWN, known_in, question_of
from war.commands.playing import run_of
from war.commands.public import public
from war.commands.reading import USUAL_GAMES, USUAL_SEED, AnyRules, Asked, Cards
from war.game.errors import InputError
from war.runs.export import games_frame

MOST_ROWS = 50_000_000
"""Some 2.5 GB as a DataFrame."""


@partial(public, returns=pd.DataFrame)
def game_table(
    rules: AnyRules = None,
    *,
    a: Cards = None,
    b: Cards = None,
    c: Cards = None,
    d: Cards = None,
    e: Cards = None,
    f: Cards = None,
    in_order: bool | None = None,
    holds: Cards = None,
    seen: Cards = None,
    aces: int | None = None,
    cards: int | None = None,
    weight: float | None = None,
    games: int | str = USUAL_GAMES,
    seed: int = USUAL_SEED,
    threads: int | None = None,
) -> Job[pd.DataFrame, pd.DataFrame]:
    """A row for each game that `simulate` would play, or `odds` if anything is known of the deal.

    >>> import war
    >>> table = war.game_table("face_down=3", games=100)
    >>> table["turns"].tolist()[41] == war.replay("face_down=3", game=42)["turns"]
    True
    """
    known = dict(zip(KNOWN, (a, b, c, d, e, f, in_order, holds, seen, aces, cards, weight), strict=True))
    asked = Asked(rules, threads, games=games, seed=seed, played=None, **known)
    about_a_deal = known_in(asked) or (asked.link.opens == "chances" and "played" not in asked.values)
    question = question_of(asked) if about_a_deal else None
    run = question.run if question else run_of(asked)
    if run.games > MOST_ROWS:
        raise InputError(
            f"{run.games:,} games are too many for a table in memory, which holds up to {MOST_ROWS:,}. "
            "simulate(out='games.parquet') writes any number."
        )
    return Job(
        play=lambda _: games_frame(run, asked.threads),
        report=lambda table: table,
        notices=question.notices if question else (),
    )
