"""Compile the kernels ahead of need. `python -m war.runs.warm_up` does so into the cache on disk."""

from war.game.fast.dealing import Dealing, Scored
from war.game.rules import Rules
from war.runs.blocks import FIRST_BLOCK
from war.runs.comebacks import ComebackRun
from war.runs.run import Run
from war.runs.scheduler import Scheduler


def samples() -> list[Run | ComebackRun]:
    """A small run for each kernel, the most wanted first. The last takes as long to compile as the rest."""
    usual = Dealing.of(Rules())
    return [
        Run(Rules(), 0, 2 * FIRST_BLOCK),  # Adding two blocks takes a kernel too.
        Run(Rules(), 0, 1, Scored(usual.pack, usual.sizes, "aces", (2,))),
        Run.every_deal(Rules(ranks=4, suits=1, shuffle="never")),
        ComebackRun.of(Run(Rules(), 0, 1)),
        Run(Rules(players=3), 0, 1),
    ]


def compile_kernels(scheduler: Scheduler) -> None:
    """One at a time, so that a kernel that a visitor is waiting for goes ahead of the rest."""
    for run in samples():
        while scheduler.watch("warm-up", [run], patience=scheduler.time_limit).running:
            pass


if __name__ == "__main__":
    compile_kernels(Scheduler())
