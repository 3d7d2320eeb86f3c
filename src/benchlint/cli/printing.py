"""Runs one check, prints what it found, and gives the exit code."""

import sys
from typing import NamedTuple, TextIO

from benchlint.api.request import Request
from benchlint.api.session import Session
from benchlint.cli.output import emit, print_refusal
from benchlint.cli.pool import do_jobs
from benchlint.reporters.formats import FOR_PEOPLE, render
from benchlint.reporters.painter import Painter
from benchlint.reporters.run import Run


class Display(NamedTuple):
    format: str
    output: str | None
    verbose: bool


def check_and_print(session: Session, display: Display) -> int:
    if display.output:
        from benchlint.project.outputs import refuse_to_overwrite, write_output

        # Before `--fix` changes anything. The other inputs are known only after the run.
        refuse_to_overwrite(display.output, session.request.named_paths)
    run = session.run(do_jobs)
    if display.output:
        refuse_to_overwrite(display.output, session.inputs)
    if run.checked or not run.refusals or display.format not in FOR_PEOPLE:
        _print(run, session.request, display)
        if display.output:
            write_output(display.output, render(display.format, run, Painter()))
    for refusal in {each.message: each for each in run.refusals}.values():
        print_refusal(refusal)
    return 2 if run.refusals else int(not run.passed)


def _print(run: Run, request: Request, display: Display) -> None:
    stream: TextIO = sys.stdout
    shown = "text" if display.output else display.format
    if request.reads_stdin and request.writes_fixes:
        emit(run.content)
        stream = sys.stderr
    elif request.diff and shown in FOR_PEOPLE:
        _print_diff(run.diff, sys.stdout)
        stream = sys.stderr
    elif request.diff:
        _print_diff(run.diff, sys.stderr)
    emit(render(shown, run, Painter.of(stream)), stream)
    if display.verbose:
        from benchlint.reporters.verbose import render_verbose

        stream = stream if shown in FOR_PEOPLE else sys.stderr
        emit(render_verbose(run, Painter.of(stream)), stream)


def _print_diff(diff: str, stream: TextIO) -> None:
    from benchlint.reporters.text import render_diff

    # Into a pipe it goes byte for byte, so that `git apply` takes it.
    emit(render_diff(diff, Painter.of(stream)) if stream.isatty() else diff.encode(), stream)
