"""Applies waivers to problems, and reports the waivers that do nothing."""

from collections.abc import Iterator

from benchlint.core.findings import Fix, Problem
from benchlint.core.phrases import show
from benchlint.core.source import Edit, Source
from benchlint.core.values import grouped
from benchlint.lint.waivers import Waiver
from benchlint.rules.ruleset import Ruleset


def apply_waivers(
    source: Source,
    waivers: list[Waiver],
    problems: list[Problem],
    ruleset: Ruleset,
    skipped: frozenset[str],
    approvals: set[Waiver],
) -> tuple[list[Problem], int]:
    """The problems that are left, with those of the waivers, and the number waived.

    Only the waivers among `approvals` cover a finding of the family `CHANGE`.
    """
    ids_of = {name: set(ruleset.named(name)) for name in {waiver.name for waiver in waivers}}
    by_line = grouped((waiver.line, waiver) for waiver in waivers)
    kept, used = [], set()
    for problem in problems:
        # What is reached through an alias can also be waived where it is written.
        lines = {source.line_at(span.start) for span in (problem.span, problem.origin) if span}
        nearby = (waiver for line in lines for waiver in by_line.get(line, ()))
        covering = [waiver for waiver in nearby if problem.rule in ids_of[waiver.name]]
        if not covering or ruleset.rules[problem.rule].is_always_on:
            kept.append(problem)
            continue
        used.update(covering)
        if problem.rule.startswith("CHANGE.") and approvals.isdisjoint(covering):
            kept.append(problem._replace(help=_why_not_approved(covering[0])))
    waived = len(problems) - len(kept)
    for waiver in waivers:
        if waiver not in used:
            kept += _faults_of(waiver, ids_of[waiver.name], ruleset, skipped)
    return kept, waived


def _why_not_approved(waiver: Waiver) -> str:
    if waiver.reason:
        return "the waiver here approved an earlier change; to approve this one, give a new reason"
    return "to approve this change, give a reason after the waiver's brackets"


def _faults_of(
    waiver: Waiver, ids: set[str], ruleset: Ruleset, skipped: frozenset[str]
) -> Iterator[Problem]:
    """What is wrong with a waiver that covered nothing."""
    name, span = show(waiver.name), waiver.span
    if not waiver.name:
        help = "write `# benchlint: ignore[RULE.ID] reason`"
        yield Problem("WAIVER.INVALID", "this waiver names no rule", span, help)
    elif not ids:
        message = f"this waiver names {name}, which is not a rule or a family"
        yield Problem("WAIVER.INVALID", message, span, ruleset.suggestion(waiver.name))
    elif all(ruleset.rules[id].is_always_on for id in ids):
        message = f"{name} cannot be waived, because it stops other rules running"
        help = "correct what it reports, and remove the waiver"
        yield Problem("WAIVER.INVALID", message, span, help)
    elif not waiver.is_of_changes and all(ruleset.is_on(id) and id not in skipped for id in ids):
        # The fix also deletes the waiver's reason, so it is unsafe.
        fix = waiver.removal and Fix("Remove the waiver", (Edit(*waiver.removal, ""),), safe=False)
        help = "remove it, or move it to the finding's line or the line above"
        message = f"this waiver is unused: {name} finds nothing here"
        yield Problem("WAIVER.UNUSED", message, span, help, fix=fix)
