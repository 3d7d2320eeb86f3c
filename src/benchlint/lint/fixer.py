"""Applies fixes, checks again, and repeats until the text settles."""

from bisect import bisect_left, insort
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from benchlint.core.findings import Fix, Report
from benchlint.core.source import Edit, Source, apply_edits
from benchlint.lint.engine import check
from benchlint.rules.ruleset import Ruleset

if TYPE_CHECKING:
    from benchlint.lint.changes.comparison import Earlier

# One fix can uncover another, but users' own fixes could also go round in a circle.
_MOST_PASSES = 12


def fix(
    source: Source,
    report: Report,
    ruleset: Ruleset,
    *,
    unsafe: bool,
    earlier: "Earlier | None" = None,
) -> tuple[Source, Report]:
    """The fixed text and its report. Text that would not parse or settle is left as it was."""
    current, latest, applied = source, report, 0
    last_readable = None
    for _ in range(_MOST_PASSES):
        offered = (finding.fix for finding in latest.findings if finding.fix)
        text, number = with_fixes(current.text, (each for each in offered if each.safe or unsafe))
        if text == current.text:
            if last_readable or not applied:
                return last_readable or (source, report)
            break
        current, applied = replace(current, text=text), applied + number
        latest = check(current, ruleset, earlier=earlier)
        if latest.readable:
            last_readable = current, latest._replace(fixed=applied)
    # The fixes did not work, so they are not offered again.
    findings = tuple(finding._replace(fix=None) for finding in report.findings)
    return source, report._replace(findings=findings)


def with_fixes(text: str, fixes: Iterable[Fix]) -> tuple[str, int]:
    """The text after one pass of fixes, and the number that were applied."""
    chosen = _compatible(fixes)
    return apply_edits(text, (edit for each in chosen for edit in each.edits)), len(chosen)


def _compatible(fixes: Iterable[Fix]) -> list[Fix]:
    """As many as can be applied together. One that touches another waits for the next pass."""
    chosen: list[Fix] = []
    taken: list[Edit] = []
    for each in fixes:
        if not any(_touches(edit, taken) for edit in each.edits):
            chosen.append(each)
            for edit in each.edits:
                insort(taken, edit)
    return chosen


def _touches(edit: Edit, taken: list[Edit]) -> bool:
    at = bisect_left(taken, edit)
    neighbours = taken[max(at - 1, 0) : at + 1]
    return any(other.start <= edit.end and edit.start <= other.end for other in neighbours)
