"""The five items of §XII, judged for each block by the findings that bear on them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from benchlint.core.findings import Block, Finding, Report
from benchlint.core.source import KeyPath, format_path
from benchlint.core.values import grouped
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
_ITEMS_OF_KEY = {
    **{key: [_TESTS] for key in ("shift_tests", "natural_shifts", "adversarial")},
    **{key: [_METRICS] for key in ("metrics", "thresholds")},
    "reporting": [_REPORTING],
    **{key: [_UNITS] for key in ("metrology", "performance")},
    ONLINE: [_LINT_AND_ONLINE],
}


class Item(NamedTuple):
    number: int
    title: str
    status: Status
    findings: list[Finding]
    # The reason for its status if no finding gives one, and what benchlint cannot check.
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


class _Listing(NamedTuple):
    finding: Finding
    # The items that list it, and whether it leaves them not met.
    items: Sequence[int]
    counts: bool


def checklists_of(
    report: Report, blocks: Sequence[Block], rules: Mapping[str, Rule]
) -> Iterator[Checklist]:
    """Yield the checklist of each of a report's `blocks`, or one for a file that has none."""
    by_place = grouped(_listings(report, rules))
    has_errors = any(finding.level == "error" for finding in report.findings)
    # Findings do not say which document they are in, so blocks at one path are judged together.
    for path, same in grouped((block.path, block) for block in blocks).items() or [((), [])]:
        places = dict.fromkeys(each for block in same for each in (path, block.metrology_path))
        own = [each for place in (*places, None) for each in by_place.get(place, ())]
        is_at_fault = any(each.finding.level == "error" for each in own)
        # The report does not say where a rule was skipped. Another block's error explains it.
        skipped = report.skipped if is_at_fault or not has_errors else ()
        unchecked = {number for id in skipped for number in rules[id].checklist}
        items = [_item(number, own, same, unchecked, has_errors) for number in _TITLES]
        task = (same[0].label or format_path(path[:-1])) if len(path) > 1 else None
        yield Checklist(report.file, task, items, report.waived)


def _listings(
    report: Report, rules: Mapping[str, Rule]
) -> Iterator[tuple[KeyPath | None, _Listing]]:
    """Yield each finding with the path of its `robustness` or `metrology`, if it is in one."""
    paths = (path for block in report.blocks for path in (block.path, block.metrology_path))
    roots = {format_path(path): path for path in paths}
    for finding in report.findings:
        # Tasks that share a block through an anchor share its findings.
        for path in finding.path, *finding.repeats:
            root, key = _place_of(path, roots)
            items = rules[finding.rule].checklist or _ITEMS_OF_KEY.get(key, [])
            # The last item lists all other findings, but a file with warnings passes lint.
            counts = finding.level == "error" or (finding.level == "warning" and bool(items))
            yield root, _Listing(finding, items or [_LINT_AND_ONLINE], counts)


def _place_of(path: str, roots: Mapping[str, KeyPath]) -> tuple[KeyPath | None, str]:
    """Return the root that a path is under, and `metrology` or the key of `robustness`."""
    for step in re.finditer(r"\.(robustness|metrology)\b(?=\.?(\w*))", path):
        if root := roots.get(path[: step.end()]):
            return root, step[2] if step[1] == "robustness" else step[1]
    return None, ""


def _item(
    number: int,
    listings: list[_Listing],
    blocks: list[Block],
    unchecked: set[int],
    has_errors: bool,
) -> Item:
    """Judge one item. It is met only if its rules ran and gave no error or warning."""
    listed = [each for each in listings if number in each.items]
    robustness = [block.data.get("robustness") for block in blocks]
    readable = [each for each in robustness if isinstance(each, dict) and each]
    status: Status = "not met"
    if any(each.counts for each in listed):
        reason = None
    elif not blocks:
        reason = "the file could not be read as a spec"
    elif number < _UNITS and len(readable) < len(robustness):
        reason = "there is no `robustness` block to judge"
    elif number in unchecked:
        reason = "some of its rules could not run, because a value cannot be read"
    elif number == _LINT_AND_ONLINE and has_errors:
        reason = "the file has errors, so it does not pass `benchlint check`"
    elif number == _LINT_AND_ONLINE and not any(ONLINE in each for each in readable):
        status, reason = "not applicable", f"there is no `{ONLINE}`"
    else:
        status, reason = "met", None
    findings = {id(each.finding): each.finding for each in listed}.values()
    in_order = sorted(findings, key=lambda finding: (finding.line, finding.column))
    remarks = list(filter(None, (reason, _BEYOND_BENCHLINT.get(number))))
    return Item(number, _TITLES[number], status, in_order, remarks)
