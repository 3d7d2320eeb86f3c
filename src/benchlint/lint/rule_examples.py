"""Runs the examples that rules carry. A rule's examples are its tests and its documentation."""

import json
import os
from collections.abc import Iterator, Mapping
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from benchlint.core.errors import BenchlintError
from benchlint.core.findings import Finding, Report
from benchlint.core.limits import MAX_FILE_BYTES
from benchlint.core.phrases import show
from benchlint.document.writer import as_yaml
from benchlint.lint.changes.comparison import Earlier
from benchlint.lint.engine import check_bytes
from benchlint.rules.rule import Rule
from benchlint.rules.ruleset import Ruleset
from benchlint.spec.models import ROOT_KEYS


class Trial(NamedTuple):
    rule: Rule
    # Such as "failing example 2".
    name: str
    example: Any
    should_fail: bool
    # The rule's own findings on the example.
    findings: list[Finding]
    # None if the example did what its author said.
    fault: str | None


def try_examples(rule: Rule, ruleset: Ruleset) -> Iterator[Trial]:
    alone = ruleset if rule.native else ruleset.with_enabled([rule.id])
    with TemporaryDirectory() as project:
        _lay_out(project, rule)
        for kind in "passing", "failing":
            for number, example in enumerate(rule.examples.get(kind, ()), 1):
                path = os.path.join(project, "example.yaml")
                report = _report_on(example, path, alone)
                own = [finding for finding in report.findings if finding.rule == rule.id]
                should_fail = kind == "failing"
                fault = _fault(rule, report, own, should_fail=should_fail)
                yield Trial(rule, f"{kind} example {number}", example, should_fail, own, fault)


def _report_on(example: Any, path: str, ruleset: Ruleset) -> Report:
    """An example of a change is the spec `x-earlier` and, unless that is deleted, `x-later`."""
    name, earlier = os.path.basename(path), None
    if isinstance(example, Mapping) and "x-earlier" in example:
        earlier = Earlier("earlier.yaml", _as_bytes(example["x-earlier"]))
        if "x-later" not in example:
            return earlier.deletion(name, ruleset)
        example = example["x-later"]
    return check_bytes(name, _as_bytes(example), path, ruleset, earlier=earlier)[1]


def _fault(rule: Rule, report: Report, own: list[Finding], *, should_fail: bool) -> str | None:
    if own:
        return None if should_fail else f"the rule fails on it: {own[0].message}"
    if not report.readable or rule.id in report.skipped or not report.blocks:
        causes = (each.message for each in report.findings if each.level == "error")
        return f"the rule could not run on it: {next(causes, 'a value cannot be read')}"
    if not rule.native and rule.id not in report.matched:
        return f"`when` matches nothing in it: {' and '.join(map(show, rule.when))}"
    return "the rule finds nothing wrong with it" if should_fail else None


def _as_bytes(example: Any) -> bytes:
    """An example is a spec as data or as text. `x-text` describes text that YAML cannot hold."""
    if isinstance(example, str):
        return example.encode()
    if isinstance(example, Mapping) and "x-text" in example:
        try:
            data = example["x-text"].encode(example.get("x-encoding", "utf-8"))
            times = min(example.get("x-times", 1), MAX_FILE_BYTES // len(data) + 1)
            return bytes(example.get("x-before", "").encode() + data * times)
        except (AttributeError, LookupError, TypeError, ValueError, ArithmeticError):
            raise BenchlintError(f"the example {show(example)} does not describe a text") from None
    if isinstance(example, Mapping) and not example.keys() & set(ROOT_KEYS):
        example = {**example, "metrology": {}}
    return json.dumps(example, ensure_ascii=False, default=str).encode()


def lines_of(example: Any) -> list[str]:
    """An example as people read it."""
    if isinstance(example, Mapping) and "x-text" in example:
        times, encoding = example.get("x-times", 1), example.get("x-encoding")
        notes = [f"(repeated {times:,} times)"] if times > 1 else []
        notes += [f"(saved as {encoding})"] if encoding else []
        return [*example.get("x-before", "").splitlines(), *example["x-text"].splitlines(), *notes]
    return (example if isinstance(example, str) else as_yaml(example)).expandtabs(8).splitlines()


def _lay_out(project: str, rule: Rule) -> None:
    # A data card is read only from inside the spec's repository.
    os.mkdir(os.path.join(project, ".git"))
    for name, text in rule.examples.get("files", {}).items():
        try:
            if os.path.basename(name) != name:
                raise ValueError
            with open(os.path.join(project, name), "w", encoding="utf-8") as file:
                file.write(text)
        except (OSError, ValueError):
            message = f"the examples of {rule.id} cannot have a file named {show(name)}"
            raise BenchlintError(message, "use a plain file name, with no folder") from None
