"""The runs that the claims need, played from one seed."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from war.analysis.findings import Findings
from war.game.fast.dealing import Dealing
from war.game.rules import Rules
from war.runs.blocks import OnProgress, complete
from war.runs.run import Run
from war.runs.summary import Summary

MILLION = 1_000_000


class Experiment(NamedTuple):
    """A run that a claim needs, short of its seed and size."""

    rules: Rules
    most_games: int = MILLION
    known: Dealing | None = None
    seed_offset: int = 0
    every_deal: bool = False

    def run(self, seed: int, games: int) -> Run:
        if self.every_deal:
            return Run.every_deal(self.rules)
        return Run(self.rules, (seed + self.seed_offset) % 2**32, min(games, self.most_games), self.known)


def runs_for(experiments: Iterable[Experiment], seed: int, games: int) -> list[Run]:
    return list(dict.fromkeys(experiment.run(seed, games) for experiment in experiments))


class Rerun:
    """The findings of each experiment, played from one seed with up to so many games."""

    def __init__(self, seed: int, games: int, summaries: Mapping[Run, Summary]) -> None:
        self.seed, self.games = seed, games
        self._findings = {run: Findings(run, summary) for run, summary in summaries.items()}

    def __getitem__(self, experiment: Experiment) -> Findings:
        return self._findings[experiment.run(self.seed, self.games)]


def play(
    experiments: Iterable[Experiment],
    seed: int,
    games: int,
    threads: int | None = None,
    on_progress: OnProgress | None = None,
) -> Rerun:
    runs = runs_for(experiments, seed, games)
    return Rerun(seed, games, {run: complete(run, threads, on_progress) for run in runs})
