"""How many threads to play on."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import product
from pathlib import Path, PurePosixPath

from war.game.options import Option

THREADS = Option(label="Threads", default=None, span=(1, 256))


@cache
def default_threads() -> int:
    """`WAR_THREADS` if it is set, and otherwise one for each core that this process may use."""
    if chosen := os.environ.get("WAR_THREADS", "").strip():
        return int(THREADS.read("WAR_THREADS", chosen))
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([cores, *map(math.ceil, quotas(Path("/")))])


def quotas(root: Path) -> Iterator[float]:
    """The limits, in cores, on this process's Linux control group and on each group above it.

    A container may be told its group's whole path, yet see that group as the top folder. So a folder
    that is missing is passed over.
    """
    try:
        memberships = (root / "proc/self/cgroup").read_text(errors="replace").splitlines()
    except OSError:
        return
    for membership in memberships:
        controllers, _, path = membership.partition(":")[2].partition(":")
        if not controllers:  # Version 2.
            mounts, files = {""}, ["cpu.max"]
        elif "cpu" in controllers.split(","):
            mounts, files = {"cpu", controllers}, ["cpu.cfs_quota_us", "cpu.cfs_period_us"]
        else:
            continue
        group = PurePosixPath(path.lstrip("/"))
        for mount, folder in product(mounts, [group, *group.parents]):
            with suppress(OSError, ValueError):  # No limit is written as "max", or as -1.
                text = " ".join(
                    (root / "sys/fs/cgroup" / mount / folder / name).read_text() for name in files
                )
                quota, period = map(int, text.split())
                if quota > 0 and period > 0:
                    yield quota / period
