"""`war compare` and `war.compare`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from war.analysis.compare import variants as named
from war.commands import flags
from war.commands.public import public
from war.commands.reading import Variant, asks_for_every_deal, read_rules, read_run, read_threads
from war.commands.terminal import columns, print_json, progress, wrapped
from war.game.describe import count_of
from war.game.errors import InputError
from war.game.options import GAMES, PACE, SEED
from war.game.variants import read_query, write_variant

if TYPE_CHECKING:
    from war.analysis.compare.side_by_side import SideBySide
    from war.runs.blocks import OnProgress
    from war.runs.run import Run

ABOUT = "play two to six variants side by side"
VIEW_SETTINGS = ("pace", "unit", "view")
"""What a link to Explore may hold that has no bearing on the games."""


class _Asked(NamedTuple):
    variants: list[named.PickedRules]
    runs: list["Run"]


@public
def compare(
    variants: Iterable[Variant] | Mapping[str, object] | str,
    *,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> dict[str, Any]:
    """Play two to six variants, and take each later one's mean length minus the first's.

    `games` and `seed` are as in `simulate`, unless a variant's query gives them.

    >>> import war
    >>> report = war.compare(["face_down=1", "face_down=3"], games=5_000)
    >>> round(report["differences"][0]["turns_mean"])
    -202
    """
    from war.analysis.compare.side_by_side import report

    asked = _read([variants] if isinstance(variants, str) else variants, seed, games, {})
    return report(_play(asked, read_threads(threads), PACE.default))


def add_flags(parser: ArgumentParser) -> None:
    flags.add_size(parser, ", or all")
    parser.set_defaults(seed=None, games=None)  # A variant may give them.
    flags.add_pace(parser)
    flags.add_rules(parser)
    parser.add_argument(
        "variants", nargs="+", metavar="VARIANT", help="a preset, or 'face_down=3&shuffle=pile'"
    )


def main(arguments: Namespace) -> None:
    asked = _read(arguments.variants, arguments.seed, arguments.games, flags.rule_values(arguments))
    from war.analysis.compare.side_by_side import report

    first = asked.runs[0]
    with progress(sum(run.games for run in asked.runs) if first.exact else first.games) as on_progress:
        compared = _play(asked, arguments.threads, arguments.pace, on_progress)
    if arguments.json:
        print_json(report(compared))
    else:
        print(_text(compared))


def _read(given: Iterable[Variant], seed: object, games: object, shared: Mapping[str, Any]) -> _Asked:
    """`shared` holds options for every variant that does not set its own.

    A variant copied from a link may carry the seed and the number of games, which must then agree.
    """
    size, variants = {"seed": seed, "games": games}, []
    for variant in given:
        if not isinstance(variant, str):
            variants.append(named.PickedRules(read_rules(variant)))
            continue
        query = {name: value for name, value in read_query(variant).items() if name not in VIEW_SETTINGS}
        for name in size.keys() & query.keys():
            size[name] = _agreed(name, size[name], query.pop(name))
        # A preset that they all share is no name for one of them.
        variants.append(named.PickedRules.of({**shared, **query}, named="preset" in query))
    named.check_count(len(variants))
    seed = SEED.default if size["seed"] is None else size["seed"]
    games = GAMES.default if size["games"] is None else size["games"]
    return _Asked(variants, [read_run(variant.rules, seed, games) for variant in variants])


def _agreed(name: str, so_far: object, given: object) -> object:
    def read(value: object) -> object:
        if name == "seed":
            return SEED.read(name, value)
        return "all" if asks_for_every_deal(value) else GAMES.read(name, value)

    if so_far is not None and read(so_far) != read(given):
        raise InputError(f"All variants share one value of {name}, not {read(so_far)} and {read(given)}.")
    return read(given)


def _play(
    asked: _Asked, threads: int | None, pace: float, on_progress: "OnProgress | None" = None
) -> "SideBySide":
    from war.analysis.compare.side_by_side import SideBySide
    from war.analysis.findings import Findings
    from war.runs.blocks import complete
    from war.runs.paired import PairedRuns

    first = asked.runs[0]
    if first.exact:  # Each pack has its own number of deals, and there is no noise for pairs to cancel.
        found = [Findings(run, complete(run, threads, on_progress), pace) for run in asked.runs]
        return SideBySide.of(asked.variants, found)
    task = PairedRuns.of([run.rules for run in asked.runs], first.seed, first.games)
    return SideBySide.played(asked.variants, task, complete(task, threads, on_progress), pace)


def _text(compared: "SideBySide") -> str:
    from war.analysis import sentences
    from war.analysis.compare import side_sentences, side_tables

    sides, first = compared.sides, compared.first.findings
    numbers = [f"({place})" for place in range(1, len(sides) + 1)]
    key = [f"{n} {side.name}: {write_variant(side.rules)}" for n, side in zip(numbers, sides, strict=True)]
    sample = f"{count_of(first.games, 'game')} each, seed {first.run.seed}. Margins are 95%."
    return "\n\n".join(
        [
            wrapped(
                side_sentences.quickest(compared),
                side_sentences.shared_rules(compared),
                *side_sentences.against_first(compared),
            ),
            "\n".join(key),
            columns([["", *numbers], *side_tables.in_words(compared)]),
            wrapped(
                f"{'Every deal once. Figures are exact.' if first.exact else sample} "
                f"Lengths cover the games that ended. {sentences.pace(first)}",
                side_tables.margin_note(compared),
            ),
        ]
    )
