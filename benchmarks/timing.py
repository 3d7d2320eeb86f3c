"""Whole-process timings."""

import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

BENCHLINT = [str(Path(sys.executable).with_name("benchlint"))]
_PATIENCE_SECONDS = 12
# A child's peak memory starts at its parent's, so a small process does the measuring.
_STOPWATCH = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
started = time.perf_counter()
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - started, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status))
"""


class Timing(NamedTuple):
    seconds: float
    # Of the largest process.
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds * 1000:,.0f} ms, {self.mebibytes:,.0f} MiB"


def once(command: Sequence[str], status: int = 0, **variables: str) -> Timing:
    stopwatch = [sys.executable, "-I", "-S", "-c", _STOPWATCH, *command]
    printed = subprocess.check_output(stopwatch, env=os.environ | variables).split()
    if int(printed[2]) != status:
        sys.exit(f"{' '.join(command[:6])} exited with {int(printed[2])}, not {status}")
    return Timing(float(printed[0]), float(printed[1]))


def side_by_side(runs: Mapping[str, Callable[[], Timing]], rounds: int) -> dict[str, Timing]:
    """Medians. The contenders take turns, so a slow spell of the machine hits them all."""
    timings: dict[str, list[Timing]] = {name: [] for name in runs}
    for _ in range(rounds):
        for name, run in runs.items():
            if sum(each.seconds for each in timings[name]) < _PATIENCE_SECONDS:
                timings[name].append(run())
    return {
        name: Timing(*map(statistics.median, zip(*each, strict=True)))
        for name, each in timings.items()
    }
