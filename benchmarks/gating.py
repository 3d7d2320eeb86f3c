"""The gate, from CSV to verdict, beside SciPy's bootstrap of one cell at a time."""

import random
import statistics
import time
from functools import partial
from pathlib import Path

import numpy as np
import specs
from scipy.stats import bootstrap
from timing import BENCHLINT, once, side_by_side

from benchlint.document.writer import as_yaml

_SAMPLES = 10_000
_CELLS = [(f"corruption_{shift}", level) for shift in range(15) for level in range(1, 6)]
_SCIPY_CELLS = 3


def _scipy_seconds(clean: np.ndarray, shifted: np.ndarray) -> float:
    def drop(before: np.ndarray, after: np.ndarray, axis: int) -> np.ndarray:
        return 1 - after.mean(axis=axis) / before.mean(axis=axis)

    started = time.perf_counter()
    bootstrap(
        (clean, shifted), drop, n_resamples=10_000, batch=500, paired=True, method="percentile"
    )
    return time.perf_counter() - started


def run(chance: random.Random, rounds: int) -> None:
    spec = specs.spec(chance)
    robustness = spec["robustness"]
    del robustness["natural_shifts"], robustness["adversarial"]
    robustness["shift_tests"] = [
        {"name": name, "severity": [1, 2, 3, 4, 5]} for name in dict(_CELLS)
    ]
    Path("gated.yaml").write_text(as_yaml(spec), "utf-8")
    generator = np.random.default_rng(chance.randrange(1 << 32))
    labels, ease = generator.integers(10, size=_SAMPLES), generator.random(_SAMPLES)
    lines, outcomes = ["shift,severity,sample_id,label,prediction,confidence"], []
    for name, level in [("clean", 0), *_CELLS]:
        outcomes.append(ease + generator.normal(0, 0.05, _SAMPLES) > 0.05 + 0.1 * level)
        guesses = np.where(outcomes[-1], labels, (labels + 1) % 10)
        rows = enumerate(zip(labels, guesses, generator.beta(6, 1, _SAMPLES), strict=True))
        lines += (f"{name},{level},{at},{a},{b},{sure:.6f}" for at, (a, b, sure) in rows)
    Path("confident.csv").write_text("\n".join(lines))
    Path("plain.csv").write_text("\n".join(line.rpartition(",")[0] for line in lines))
    gate = [*BENCHLINT, "gate", "gated.yaml"]
    runs = {
        "labels and predictions": partial(once, [*gate, "plain.csv"], 1),
        "with confidences, so also ECE and Brier intervals": partial(
            once, [*gate, "confident.csv"], 1
        ),
        "labels and predictions, with `--report`": partial(
            once, [*gate, "plain.csv", "--report=r.html"], 1
        ),
    }
    timings = side_by_side(runs, rounds)
    cells = outcomes[1 : _SCIPY_CELLS + 1]
    scipy = statistics.median(_scipy_seconds(outcomes[0] * 1.0, cell * 1.0) for cell in cells)
    print(f"\nSciPy takes {scipy:.2f} s a cell (the median of {_SCIPY_CELLS}).")
    print("\n| 75 cells of 10,000 paired samples | Time and memory | Times SciPy |\n|---|--:|--:|")
    for name, timing in timings.items():
        print(f"| {name} | {timing} | {scipy * len(_CELLS) / timing.seconds:.0f} |")
