"""`war published` and `war.published`."""

from typing import Any

from war.analysis.published import claims, experiments, reproduction, verdict
from war.analysis.published.reproduction import Check
from war.commands.flags import SAMPLE
from war.commands.job import Job
from war.commands.public import public
from war.commands.reading import USUAL_GAMES, USUAL_SEED, AnyRules, Asked, RuleFlags, refusal
from war.commands.terminal import wrapped

HELP = {"games": ("N", SAMPLE)}


@public
def published(
    link: str | None = None,
    /,
    *,
    games: int = USUAL_GAMES,
    seed: int = USUAL_SEED,
    threads: int | None = None,
) -> Job[list[Check], dict[str, Any]]:
    """Rerun the published results, with up to `games` games under each set of rules.

    A `link` gives only its size and seed, since each claim has rules of its own.

    >>> import war
    >>> claim = war.published(games=10)["claims"][-1]
    >>> claim["source"], claim["ours"], claim["verdict"]
    ('Delahaye and Mathieu', 360.0, 'reproduced')
    """
    if not isinstance(link, AnyRules | RuleFlags):
        raise refusal("link", link, "text")
    asked = Asked(link, threads, games=games, seed=seed)
    games = asked.sample
    settings = asked.link.given  # A full run that was stopped gives the `games` that it reached.
    if settings.get("size") == "full" and "asked" not in settings and "games" not in asked.passed:
        games = claims.FULL_SIZE
    size = claims.EXPERIMENTS, asked.seed, games
    return Job(
        play=lambda on_progress: reproduction.check_all(experiments.play(*size, asked.threads, on_progress)),
        report=reproduction.published_report,
        text=_text,
        games=sum(run.games for run in experiments.runs_for(*size)),
    )


def _text(checks: list[Check]) -> str:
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
