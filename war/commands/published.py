"""`war published` and `war.published`."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from war.commands import flags
from war.commands.public import public
from war.commands.reading import read_size, read_threads
from war.commands.terminal import print_json, progress, wrapped
from war.game.options import GAMES, SEED

if TYPE_CHECKING:
    from war.analysis.published.reproduction import Check

ABOUT = "rerun the published results"


@public
def published(
    *, games: int = GAMES.default, seed: int = SEED.default, threads: int | None = None
) -> dict[str, Any]:
    """Rerun the published results, with up to `games` games under each set of rules.

    >>> import war
    >>> claim = war.published(games=10)["claims"][-1]
    >>> claim["source"], claim["ours"], claim["verdict"]
    ('Delahaye and Mathieu', 360.0, 'reproduced')
    """
    from war.analysis.published import reproduction

    rerun = reproduction.play(reproduction.CLAIM_TRIALS, *read_size(seed, games), read_threads(threads))
    return reproduction.published_report(reproduction.check_all(rerun))


def add_flags(parser: ArgumentParser) -> None:
    flags.add_size(parser)


def main(arguments: Namespace) -> None:
    size = read_size(arguments.seed, arguments.games)
    from war.analysis.published import reproduction

    trials = reproduction.CLAIM_TRIALS
    with progress(sum(run.games for run in reproduction.runs_for(trials, *size))) as on_progress:
        checks = reproduction.check_all(reproduction.play(trials, *size, arguments.threads, on_progress))
    if arguments.json:
        print_json(reproduction.published_report(checks))
    else:
        print(_text(checks))


def _text(checks: "list[Check]") -> str:
    from war.analysis.published import reproduction, verdict

    lines = [wrapped(reproduction.answer(checks), reproduction.follow_up(checks))]
    for source, its_checks in reproduction.by_source(checks).items():
        lines.append(f"\n{source.name}, {source.link}")
        for check in its_checks:
            lines.append(f"  {check.claim.text}")
            theirs = f"{check.published_label.lower()} {check.published_text}"
            lines.append(f"      {theirs:<32} ours {check.our_text:<28} {check.verdict}")
            if not check.claim.printed:
                lines.append(f"      ({check.published_sample})")
    return "\n".join(lines) + "\n\n" + wrapped(verdict.RULE)
