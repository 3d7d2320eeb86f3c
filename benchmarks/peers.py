"""benchlint beside other linters, which run only the chapter's six rules."""

import random
import shutil
from functools import partial
from pathlib import Path

import specs
from timing import BENCHLINT, once, side_by_side

SIX_RULES = (
    "--select=SHIFT.SPEC_DEFINED,ADV.THREAT_ALLOWED,ADV.PARAMS_VALID,METRIC.THRESHOLDS_DEFINED,"
    "REPORT.CI_REQUIRED,METROLOGY.SI_AND_CHECKDIM"
)
# Each peer's arguments. The last is its rule file.
_PEERS = {
    "conftest": "test -p policy.rego",
    "cue": "vet spec.cue",
    "vacuum": "lint -kbqd -u=false -r spectral.yaml",
    "check-jsonschema": "--schemafile schema.json",
    "spectral": "lint -r spectral.yaml",
}


def run(chance: random.Random, rule_files: Path, rounds: int) -> None:
    commands = {
        "benchlint, six rules": [*BENCHLINT, "check", SIX_RULES],
        "benchlint, every rule": [*BENCHLINT, "check"],
    }
    for peer, arguments in _PEERS.items():
        rules = rule_files / arguments.split()[-1]
        if shutil.which(peer) and rules.exists():
            shutil.copy(rules, rules.name)
            commands[peer] = [peer, *arguments.split()]
        else:
            print(f"{peer} is left out: it is not on PATH, or {rules} is missing.")
    many = specs.write(Path("many"), [specs.text(chance) for _ in range(2_000)])
    works = {
        "1 spec": many[:1],
        "50 specs": many[:50],
        "2,000 specs": many,
        "10,000 shifts": specs.write(Path("large"), [specs.text(chance, 10_000)]),
    }
    once([*BENCHLINT, "check", *many])
    results = {
        work: side_by_side(
            {name: partial(once, command + files) for name, command in commands.items()},
            rounds * (3 if len(files) < 100 else 1),
        )
        for work, files in works.items()
    }
    print(f"\n| Tool | {' | '.join(works)} |\n|---|{'--:|' * len(works)}")
    for name in commands:
        print(f"| {name} | {' | '.join(str(each[name]) for each in results.values())} |")
    for ours in list(commands)[:2]:
        print(f"\nTimes as fast as each peer ({ours}):")
        for peer in list(commands)[2:]:
            ratios = (f"{work} {row[peer][0] / row[ours][0]:.2f}" for work, row in results.items())
            print(f"  {peer}: {'; '.join(ratios)}")
