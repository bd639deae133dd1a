"""One function for each command. Each returns what its command prints with `--json`, as plain data.

`rules` may be a `Rules`, a preset's name or a link's query. Hands may be text or lists of cards.
"""

from collections.abc import Sequence
from typing import Any

from war import questions
from war.game.options import GAMES, SEED
from war.game.text import log
from war.questions import Cards, Path, Variant, read_rules, read_threads


def simulate(
    rules: Variant = None,
    *,
    games: int = GAMES.default,
    seed: int = SEED.default,
    threads: int | None = None,
    out: Path | None = None,
) -> dict[str, Any]:
    """Play games 1 to `games`. With `out`, also write a row for each to .csv, .csv.gz or .parquet."""
    from war.analysis.report import run_report

    run = questions.simulation(read_rules(rules), seed, games)
    return run_report(run, questions.play(run, out, read_threads(threads)))


def replay(
    rules: Variant = None,
    *,
    game: int | None = None,
    a: Cards = None,
    b: Cards = None,
    file: Path | None = None,
    seed: int = SEED.default,
) -> dict[str, Any]:
    """Play one game, with its log: a numbered `game`, the hands `a` and `b`, or the deal in a `file`."""
    return log.replay_report(questions.game_to_replay(read_rules(rules), seed, game, a, b, file).finish())


def odds(
    rules: Variant = None,
    *,
    a: Cards = None,
    b: Cards = None,
    in_order: bool = False,
    seen: Cards = None,
    aces: int | None = None,
    weight: float | None = None,
    games: int = GAMES.default,
    seed: int = SEED.default,
    threads: int | None = None,
) -> dict[str, Any]:
    """A's chances given one of: the hand `a`, the first cards `seen`, the `aces` or the `weight`."""
    from war.analysis.odds.known import odds_report
    from war.runs.blocks import complete

    run = questions.simulation(read_rules(rules), seed, games)
    run = questions.odds_run(run, a, b, in_order, seen, aces, weight)
    return odds_report(run, complete(run, read_threads(threads)))


def compare(
    variants: Sequence[Variant],
    *,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> dict[str, Any]:
    """Play two to six variants, and take each later one's mean length minus the first's.

    `games` and `seed` are as in `simulate`, unless a variant's query gives them.
    """
    from war.analysis.compare.comparison import comparison_report
    from war.runs.blocks import complete

    comparison = questions.comparison([variants] if isinstance(variants, str) else variants, seed, games)
    return comparison_report(comparison, complete(comparison, read_threads(threads)))


def published(
    *, games: int = GAMES.default, seed: int = SEED.default, threads: int | None = None
) -> dict[str, Any]:
    """Rerun the published results, with up to `games` games under each set of rules."""
    from war.analysis.published import reproduction

    return reproduction.published_report(
        reproduction.rerun(*questions.read_size(seed, games), read_threads(threads))
    )
