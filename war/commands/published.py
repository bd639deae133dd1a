"""`war published` and `war.published`."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from war.commands import flags
from war.commands.public import public
from war.commands.reading import read_size, read_threads
from war.commands.terminal import print_json, progress, wrapped
from war.game.options import GAMES, SEED

if TYPE_CHECKING:
    from war.analysis.published.reproduction import Finding

ABOUT = "rerun the published results"


@public
def published(
    *, games: int = GAMES.default, seed: int = SEED.default, threads: int | None = None
) -> dict[str, Any]:
    """Rerun the published results, with up to `games` games under each set of rules."""
    from war.analysis.published import reproduction

    return reproduction.published_report(reproduction.rerun(*read_size(seed, games), read_threads(threads)))


def add_flags(parser: ArgumentParser) -> None:
    flags.add_size(parser)


def main(arguments: Namespace) -> None:
    size = read_size(arguments.seed, arguments.games)
    from war.analysis.published import reproduction

    with progress(sum(run.games for run in reproduction.claim_runs(*size))) as on_progress:
        findings = reproduction.rerun(*size, arguments.threads, on_progress)
    if arguments.json:
        print_json(reproduction.published_report(findings))
    else:
        print(_text(findings))


def _text(findings: "list[Finding]") -> str:
    from war.analysis.published import reproduction, verdict

    lines, source = [reproduction.tally_of(findings)], None
    for finding in findings:
        if finding.claim.source != source:
            source = finding.claim.source
            lines.append(f"\n{source.name}, {source.link}")
        lines.append(f"  {finding.claim.text}")
        lines.append(
            f"      published {finding.published_text:<17} ours {finding.our_text:<20} {finding.verdict}"
        )
    return "\n".join(lines) + "\n\n" + wrapped(verdict.RULE)
