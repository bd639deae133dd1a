"""`war compare` and `war.compare`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from war.commands import flags
from war.commands.public import public
from war.commands.reading import Variant, read_rules, read_size, read_threads
from war.commands.terminal import print_json, progress, wrapped
from war.game.errors import InputError
from war.game.options import GAMES, SEED
from war.game.text.describe import count_of, variant_names
from war.game.text.variants import read_query, rules_from, write_variant

if TYPE_CHECKING:
    from war.analysis.compare.comparison import Compared, Comparison

ABOUT = "play two to six variants side by side"
VIEW_SETTINGS = ("pace", "unit", "view")
"""What a link to Explore may hold that has no bearing on the games."""


@public
def compare(
    variants: Iterable[Variant] | str,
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

    comparison = _comparison([variants] if isinstance(variants, str) else variants, seed, games, {})
    return comparison_report(comparison, complete(comparison, read_threads(threads)))


def add_flags(parser: ArgumentParser) -> None:
    flags.add_size(parser)
    parser.set_defaults(seed=None, games=None)  # A variant may give them.
    flags.add_pace(parser)
    flags.add_rules(parser)
    parser.add_argument(
        "variants", nargs="+", metavar="VARIANT", help="a preset, or 'face_down=3&shuffle=pile'"
    )


def main(arguments: Namespace) -> None:
    asked = _comparison(arguments.variants, arguments.seed, arguments.games, flags.rule_values(arguments))
    from war.analysis.compare.comparison import comparison_report
    from war.runs.blocks import complete

    with progress(asked.games) as on_progress:
        result = complete(asked, arguments.threads, on_progress)
    if arguments.json:
        print_json(comparison_report(asked, result))
    else:
        print(_text(asked, result, arguments.pace))


def _comparison(
    variants: Iterable[Variant], seed: object, games: object, shared: Mapping[str, Any]
) -> "Comparison":
    """`shared` holds options for every variant that does not set its own.

    A variant copied from a link may carry the seed and the number of games, which must then agree.
    """
    from war.analysis.compare.comparison import Comparison

    size, rules = {"seed": seed, "games": games}, []
    for variant in variants:
        if not isinstance(variant, str):
            rules.append(read_rules(variant))
            continue
        query = {name: value for name, value in read_query(variant).items() if name not in VIEW_SETTINGS}
        for name, option in (("seed", SEED), ("games", GAMES)):
            if name in query:
                value = option.read(name, query.pop(name))
                if size[name] is not None and option.read(name, size[name]) != value:
                    raise InputError(f"All variants share one value of {name}, not {size[name]} and {value}.")
                size[name] = value
        rules.append(rules_from({**shared, **query}))
    seed, games = (
        option.default if size[name] is None else size[name]
        for name, option in (("seed", SEED), ("games", GAMES))
    )
    return Comparison.of(rules, *read_size(seed, games))


def _text(asked: "Comparison", result: "Compared", pace: float) -> str:
    from war.analysis.compare import side_by_side
    from war.analysis.compare.comparison import differences_in_words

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
        [wrapped(*differences_in_words(asked, result, names)), "\n".join(key), table.to_string(), size]
    )
