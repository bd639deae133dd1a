"""`war compare` and `war.compare`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from war.analysis import words
from war.analysis.compare import side_report
from war.analysis.compare.figures import margin_note
from war.analysis.compare.side_by_side import SideBySide, report
from war.analysis.compare.variants import PickedRules, check_count, with_alternatives
from war.commands.job import Job
from war.commands.playing import play, run_of
from war.commands.public import public
from war.commands.reading import AnyRules, Asked, listed, refusal
from war.commands.terminal import columns, games_of_each, wrapped
from war.game.errors import InputError
from war.game.variants import read_query, write_variant
from war.runs.blocks import OnProgress, complete
from war.runs.paired import PairedRuns
from war.ui.compare.settings import VARIANT_NAMES

HELP = {"variants": ("VARIANT", "a preset, a link, or 'face_down=3&shuffle=pile'")}


@public
def compare(
    variants: Iterable[AnyRules] | str,
    *,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Job[SideBySide, dict[str, Any]]:
    """Play two to six variants, and take each later one's mean length minus the first's.

    `games` and `seed` are as in `simulate`. One link to the dashboard's Compare gives all its variants.

    >>> import war
    >>> report = war.compare(["face_down=1", "face_down=3"], games=5_000)
    >>> round(report["differences"][0]["turns_mean"])
    -202
    """
    each = [variants] if isinstance(variants, str) else listed("variants", variants, "a list, or one link")
    for variant in each:
        if not isinstance(variant, AnyRules):
            raise refusal("An item of variants", variant, "text or a war.Rules")
    return from_words({}, *each, games=games, seed=seed, threads=threads)


def from_words(
    rules: Mapping[str, Any],
    *variants: AnyRules,
    games: object = None,
    seed: object = None,
    pace: object = None,
    threads: object = None,
) -> Job[SideBySide, dict[str, Any]]:
    """`rules` holds options for every variant that does not set its own."""
    slots = dict.fromkeys(VARIANT_NAMES if len(variants) == 1 else ())
    each = [Asked(variant, games=games, seed=seed, pace=pace, **slots) for variant in variants]
    # A preset that they all share is no name for one of them.
    picked = [PickedRules.of({**rules, **one.options}, named="preset" in one.options) for one in each]
    if slots and (each[0].link.opens == "variants" or each[0].values.keys() & slots):
        picked = _on_the_page(each[0], picked[0], rules)
    check_count(len(picked))
    paces = [one.pace for one in each if "pace" in one.values]
    size = {name: _agreed(name, each) for name in ("games", "seed")}
    asked = Asked(None, threads, pace=paces[0] if paces else None, **size)
    runs = [run_of(asked, variant.rules) for variant in picked]
    total = asked.games or sum(run.games for run in runs)
    return Job(partial(_play, picked, asked), report, _text, total)


def _on_the_page(asked: Asked, own: PickedRules, shared: Mapping[str, Any]) -> list[PickedRules]:
    """The variants that a link to Compare shows. With under two there, others make up the number."""
    queries = [read_query(asked.values[slot]) for slot in VARIANT_NAMES if slot in asked.values]
    picked = [PickedRules.of({**shared, **query}, named="preset" in query) for query in queries] or [own]
    found = with_alternatives([variant.rules for variant in picked], 2 if queries else 3)
    return picked + list(map(PickedRules, found[len(picked) :]))


def _agreed(name: str, each: Sequence[Asked]) -> object:
    """Variants copied from links may carry the seed and the number of games, which must then agree."""
    values = list(dict.fromkeys(getattr(one, name) for one in each if name in one.values))
    first, *others = ["all" if value is None else value for value in values] or [None]
    if others:
        raise InputError(f"All variants share one value of {name}, not {first} and {others[0]}.")
    return first


def _play(variants: list[PickedRules], asked: Asked, on_progress: OnProgress | None) -> SideBySide:
    # With every deal, each pack has its own number of them, and there is no noise for pairs to cancel.
    if asked.games is None:
        runs = [run_of(asked, variant.rules) for variant in variants]
        return SideBySide.of(variants, [play(run, asked, on_progress) for run in runs])
    task = PairedRuns.of([variant.rules for variant in variants], asked.seed, asked.games)
    return SideBySide.played(variants, task, complete(task, asked.threads, on_progress), asked.pace)


def _text(compared: SideBySide) -> str:
    sides, first, rows = compared.sides, compared.first.findings, side_report.in_words(compared)
    numbers = [f"({place})" for place in range(1, len(sides) + 1)]
    key = [f"{n} {side.name}: {write_variant(side.rules)}" for n, side in zip(numbers, sides, strict=True)]
    return "\n\n".join(
        [
            wrapped(side_report.quickest(compared), side_report.shared_rules(compared)),
            "\n".join(key),
            columns([["", *numbers], *rows]),
            wrapped(f"{games_of_each(first.run, first.games)} {words.pace(first.pace)}", margin_note(rows)),
        ]
    )
