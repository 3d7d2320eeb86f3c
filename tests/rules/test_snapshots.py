"""What every built-in rule says about each of its failing examples, and where it points.

After changing a rule, run this and read the diff of `snapshots/`:

    UPDATE_SNAPSHOTS=1 pytest tests/rules/test_snapshots.py
"""

import os
from pathlib import Path

import pytest

from benchlint.core.phrases import printable
from benchlint.lint.rule_examples import try_examples
from benchlint.rules.catalogue import built_in_rules
from benchlint.rules.ruleset import Ruleset

FOLDER = Path(__file__).parent / "snapshots"
FAMILIES = sorted({rule.family for rule in built_in_rules().values()})


def described(finding):
    span = f"{finding.line}:{finding.column}-{finding.end_line}:{finding.end_column}"
    _, marked, _ = finding.excerpt
    yield f"  {finding.level} at {span} {finding.path} «{marked}»"
    yield f"    {finding.message}"
    if finding.help:
        yield f"    help: {finding.help}"
    if finding.fix:
        yield f"    {'safe' if finding.fix.safe else 'unsafe'} fix: {finding.fix.title}"


def snapshot(family):
    ruleset, lines = Ruleset.load(), []
    for id in sorted(ruleset.named(family)):
        for trial in try_examples(ruleset.rules[id], ruleset):
            if trial.should_fail:
                lines.append(f"{id}, {trial.name}")
                lines += (line for finding in trial.findings for line in described(finding))
                lines.append("")
    return "\n".join(map(printable, lines))


@pytest.mark.parametrize("family", FAMILIES)
def test_findings_are_as_recorded(family):
    path, text = FOLDER / f"{family}.txt", snapshot(family)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_bytes(text.encode())
    assert text == path.read_text("utf-8"), "see the top of this file for how to update it"


def test_no_snapshot_outlives_its_family():
    assert {path.stem for path in FOLDER.iterdir()} <= set(FAMILIES)
