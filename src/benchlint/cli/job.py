"""The work on one file: read it, check it, and fix it if asked."""

import os
import sys
from typing import NamedTuple

from benchlint.cli.request import Request
from benchlint.engine import check_bytes
from benchlint.errors import CannotRun
from benchlint.files import read_bounded, read_stream, write_atomically
from benchlint.findings import Report
from benchlint.project.settings import Project
from benchlint.project.targets import Target
from benchlint.spec.data_card import cards_of


class Done(NamedTuple):
    report: Report
    diff: str = ""
    # Standard input after `--fix`.
    content: bytes | None = None
    data_cards: tuple[str, ...] = ()


def do_job(target: Target, request: Request, project: Project) -> Done | CannotRun:
    """A refusal is returned, so that the other files are still checked."""
    try:
        return _do(target, request, project)
    except CannotRun as refusal:
        return refusal


def _do(target: Target, request: Request, project: Project) -> Done:
    ruleset, fail_on, _ = project.settings_for(target.path)
    data = _read_stdin() if target.is_stdin else read_bounded(target.name)
    skip = target.is_found or request.skip_unrelated
    source, report = check_bytes(target.name, data, target.path, ruleset, skip_unrelated=skip)
    diff = ""
    if (request.fix or request.diff) and any(finding.fix for finding in report.findings):
        from benchlint.fixes.fixer import fix

        fixed, fixed_report = fix(source, report, ruleset, unsafe=request.unsafe_fixes)
        if request.diff:
            from benchlint.fixes.diff import unified_diff

            diff = unified_diff(source, fixed)
        else:
            report = fixed_report
            if fixed is not source:
                data = fixed.encode()
                if not target.is_stdin:
                    _write_back(target.name, source.encode(), data)
    content = data if target.is_stdin and request.writes_fixes else None
    cards = cards_of(source, report.specs) if request.watch or request.output else ()
    return Done(report._replace(specs=(), fail_on=fail_on), diff, content, cards)


def _read_stdin() -> bytes:
    if sys.stdin is None:
        raise CannotRun("standard input is closed")
    return read_stream(sys.stdin.buffer)


def _write_back(name: str, before: bytes, after: bytes) -> None:
    if not os.path.isfile(name):
        raise CannotRun(f"cannot fix {name}: it is not a regular file", "pipe it to `--fix -`")
    if read_bounded(name) not in (before, after):
        raise CannotRun(f"{name} changed while it was being fixed", "run the command again")
    write_atomically(name, after)
