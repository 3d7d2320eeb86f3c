"""The five items of §XII, judged for each block by the findings that bear on them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from benchlint.core.findings import Block, Finding, Report
from benchlint.core.source import KeyPath, format_path
from benchlint.rules.rule import Rule
from benchlint.spec.protocol import ONLINE

Status = Literal["met", "not met", "not applicable"]

_TESTS, _METRICS, _REPORTING, _UNITS, _LINT_AND_ONLINE = range(1, 6)
_TITLES = {
    _TESTS: "Shifts and the attack are fully declared",
    _METRICS: "Metrics and thresholds are complete",
    _REPORTING: "Significance, intervals, tables and curves are set up",
    _UNITS: "Units are SI, and dimensions are checked",
    _LINT_AND_ONLINE: (
        "The file passes lint. Online consistency has shadow traffic, monitors and alerts"
    ),
}
_BEYOND_BENCHLINT = {
    _METRICS: "benchlint cannot check that the thresholds agree with chapter 8: that is up to you"
}
# A finding whose rule has no `checklist`, such as a type error, goes by the key that it is under.
_ITEM_OF_KEY = {
    **dict.fromkeys(("shift_tests", "natural_shifts", "adversarial"), _TESTS),
    **dict.fromkeys(("metrics", "thresholds"), _METRICS),
    "reporting": _REPORTING,
    **dict.fromkeys(("metrology", "performance"), _UNITS),
}


class Item(NamedTuple):
    number: int
    title: str
    status: Status
    findings: list[Finding]
    # Why it has its status where no finding says so, and what of it is left to the reader.
    remarks: list[str]


class Checklist(NamedTuple):
    file: str
    # The task's id or name, or else its path. None for a block at the top level.
    task: str | None
    items: list[Item]
    # How many findings in the whole file were waived.
    waived: int

    @property
    def unmet(self) -> int:
        return sum(item.status == "not met" for item in self.items)


class _Placed(NamedTuple):
    finding: Finding
    # `metrology`, or the key of `robustness` that it is under. None outside every block.
    key: str | None


def checklists_of(
    report: Report, blocks: Sequence[Block], rules: Mapping[str, Rule]
) -> Iterator[Checklist]:
    """Yield the checklist of each of a report's `blocks`, or one for a file that has none."""
    findings = _by_block(report)
    has_errors = any(finding.level == "error" for finding in report.findings)
    # Findings do not say which document they are in, so blocks at one path are judged together.
    by_path: dict[KeyPath, list[Block]] = {}
    for block in blocks:
        by_path.setdefault(block.path, []).append(block)
    for path, same in by_path.items() or [((), [])]:
        places = dict.fromkeys(each for block in same for each in (path, block.metrology_path))
        placed = [each for place in (*places, None) for each in findings.get(place, ())]
        is_at_fault = any(each.finding.level == "error" for each in placed)
        # The report does not say where a rule was skipped. Another block's error explains it.
        skipped = report.skipped if is_at_fault or not has_errors else frozenset()
        judge = _Judge(same, placed, [rules[id] for id in skipped], rules, has_errors)
        task = (same[0].id or same[0].name or format_path(path[:-1])) if len(path) > 1 else None
        yield Checklist(report.file, task, list(map(judge.item, _TITLES)), report.waived)


def _by_block(report: Report) -> dict[KeyPath | None, list[_Placed]]:
    """Return the findings under each `robustness` and `metrology`, and under None the rest."""
    paths = (path for block in report.blocks for path in (block.path, block.metrology_path))
    roots = {format_path(path): path for path in paths}
    placed: dict[KeyPath | None, list[_Placed]] = {}
    for finding in report.findings:
        # Tasks that share a block through an anchor share its findings.
        for path in finding.path, *finding.repeats:
            root, key = _place_of(path, roots)
            placed.setdefault(root, []).append(_Placed(finding, key))
    return placed


def _place_of(path: str, roots: Mapping[str, KeyPath]) -> tuple[KeyPath | None, str | None]:
    for step in re.finditer(r"\.(robustness|metrology)\b(?=\.?(\w*))", path):
        if root := roots.get(path[: step.end()]):
            return root, step[2] if step[1] == "robustness" else step[1]
    return None, None


class _Judge(NamedTuple):
    blocks: list[Block]
    placed: list[_Placed]
    skipped: list[Rule]
    rules: Mapping[str, Rule]
    file_has_errors: bool

    def item(self, number: int) -> Item:
        placed = [each for each in self.placed if number in self._numbers_of(each)]
        status, reason = self._status(number, placed)
        findings = sorted({id(each.finding): each.finding for each in placed}.values(), key=_start)
        remarks = list(filter(None, (reason, _BEYOND_BENCHLINT.get(number))))
        return Item(number, _TITLES[number], status, findings, remarks)

    def _numbers_of(self, placed: _Placed) -> Sequence[int]:
        by_key = _ITEM_OF_KEY.get(placed.key or "", _LINT_AND_ONLINE)
        return self.rules[placed.finding.rule].checklist or [by_key]

    def _status(self, number: int, placed: list[_Placed]) -> tuple[Status, str | None]:
        """An item is met only if its rules ran and gave no error or warning."""
        if any(self._counts(each, number) for each in placed):
            return "not met", None
        robustness = [block.data.get("robustness") for block in self.blocks]
        readable = [each for each in robustness if isinstance(each, dict) and each]
        if not self.blocks:
            return "not met", "the file could not be read as a spec"
        if number < _UNITS and len(readable) < len(robustness):
            return "not met", "there is no `robustness` block to judge"
        if any(number in rule.checklist for rule in self.skipped):
            return "not met", "some of its rules could not run, because a value cannot be read"
        if number == _LINT_AND_ONLINE and self.file_has_errors:
            return "not met", "the file has errors, so it does not pass `benchlint check`"
        if number == _LINT_AND_ONLINE and not any(ONLINE in each for each in readable):
            return "not applicable", f"there is no `{ONLINE}`"
        return "met", None

    def _counts(self, placed: _Placed, number: int) -> bool:
        """A file with warnings passes lint, so the last item takes only those that are its own."""
        finding = placed.finding
        is_own = number != _LINT_AND_ONLINE or placed.key == ONLINE
        is_own = is_own or number in self.rules[finding.rule].checklist
        return finding.level == "error" or (finding.level == "warning" and is_own)


def _start(finding: Finding) -> tuple[int, int]:
    return finding.line, finding.column
