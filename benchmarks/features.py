"""benchlint alone, on the work that peers cannot do or that is not the common case."""

import random
from functools import partial
from pathlib import Path

import specs
from timing import BENCHLINT, Timing, once, side_by_side

from benchlint.reporters.formats import FORMATS


def run(chance: random.Random, rounds: int) -> None:
    check = [*BENCHLINT, "check"]
    texts = [specs.text(chance) for _ in range(2_000)]
    one = specs.write(Path("clean"), texts)[0]
    specs.write(Path("tight"), texts, specs.with_tight_colons)
    specs.write(Path("faulty"), texts, specs.with_findings)
    specs.write(Path("tenfold"), texts * 10)
    for shifts in 10_000, 100_000:
        specs.write(Path(f"shifts{shifts}"), [specs.text(chance, shifts)])

    def fixing() -> Timing:
        specs.write(
            Path("fixing"), texts, lambda text: specs.with_tight_colons(specs.with_findings(text))
        )
        return once([*check, "--fix", "fixing"], 1)

    runs = {
        "1 spec, no start-up cache": partial(once, [*check, one], BENCHLINT_CACHE_DIR=""),
        "2,000 specs in a folder": partial(once, [*check, "clean"]),
        "20,000 specs in a folder": partial(once, [*check, "tenfold"]),
        "1 spec of 10,000 shifts": partial(once, [*check, "shifts10000"]),
        "1 spec of 100,000 shifts": partial(once, [*check, "shifts100000"]),
        "2,000 specs with tight colons": partial(once, [*check, "tight"]),
        **{
            f"2,000 specs with 9 findings each, `{name}`": partial(
                once, [*check, "--format", name, "faulty"], 1
            )
            for name in FORMATS
        },
        "The same with tight colons, `--fix`": fixing,
    }
    print("\n| Work, with every rule | Time and memory |\n|---|--:|")
    for name, timing in side_by_side(runs, rounds).items():
        print(f"| {name} | {timing} |")
