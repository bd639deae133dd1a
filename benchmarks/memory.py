"""The command's peak memory as games grow. Run with `python -m benchmarks.memory`, on Linux."""

import os
import subprocess
import tempfile

from benchmarks.harness import WAR


def peak_mib(*flags: str) -> float:
    process = subprocess.Popen([*WAR, "simulate", *flags], stdout=subprocess.DEVNULL)
    return os.wait4(process.pid, 0)[2].ru_maxrss / 1024


def main() -> None:
    peak_mib("--games", "1")  # Compiles the kernel, if need be.
    with tempfile.TemporaryDirectory() as folder:
        for kind in ("", "csv", "csv.gz", "parquet"):
            out = ["--out", f"{folder}/games.{kind}"] if kind else []
            small, large = (peak_mib("--games", games, *out) for games in ("1M", "10M"))
            print(f"{kind or 'no file':<8} 1 million: {small:4.0f} MiB   10 million: {large:4.0f} MiB")


if __name__ == "__main__":
    main()
