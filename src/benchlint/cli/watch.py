"""`check --watch`.

It polls the few files that a run reads. Events would mean watching whole trees, and they miss
changes on network and container mounts.
"""

import os
import select
import sys
import time
from contextlib import suppress
from dataclasses import replace

import click

from benchlint.api.job import Done, Job
from benchlint.api.request import Request
from benchlint.api.session import Session
from benchlint.cli.output import emit, print_refusal
from benchlint.cli.printing import Display, check_and_print
from benchlint.core import cache
from benchlint.core.errors import BenchlintError
from benchlint.core.files import Stamps, stamps_of
from benchlint.project.targets import Target

_SHORTEST_PAUSE = 0.1
# What a shell reports for a command that Ctrl-C or a closed pipe has ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def keep_checking(request: Request, display: Display) -> int:
    if request.reads_stdin or request.update_baseline:
        other = "standard input" if request.reads_stdin else "`--update-baseline`"
        raise BenchlintError(f"`--watch` cannot be used with {other}", "leave one of them out")
    # A copy, because `emit` points standard output at the null device once a write fails.
    output = os.dup(sys.stdout.fileno())
    with suppress(KeyboardInterrupt):
        while True:
            session = Session(request)
            # Taken first, so that a change during the run starts another.
            before, _ = _scan(session)
            click.clear()
            try:
                check_and_print(session, display)
            except BenchlintError as refusal:
                print_refusal(refusal)
            cache.save_all()
            emit("Watching for changes. Press Ctrl-C to stop.\n", sys.stderr)
            if not _wait_for_change(session, before, output):
                return _PIPE_CLOSED
    return _INTERRUPTED


def _wait_for_change(session: Session, before: Stamps, output: int) -> bool:
    """False if nobody reads the output any more."""
    before = stamps_of(session.project.inputs) | before
    pause = _SHORTEST_PAUSE
    while _is_open_after(pause, output):
        started = time.monotonic()
        now, found = _scan(session)
        changed = {path for path, _ in now.items() ^ before.items()}
        if any(_matters(path, found.get(path), session) for path in changed):
            return True
        before, pause = now, max(_SHORTEST_PAUSE, 5 * (time.monotonic() - started))
    return False


def _is_open_after(seconds: float, output: int) -> bool:
    if not hasattr(select, "poll"):
        time.sleep(seconds)
        return True
    poller = select.poll()
    poller.register(output, select.POLLERR | select.POLLHUP)
    return not poller.poll(seconds * 1000)


def _matters(path: str, found: Target | None, session: Session) -> bool:
    """Whether a change calls for a run. One to an unrelated file, such as our output, does not."""
    if not found or path in session.inputs:
        return True
    done = Job(replace(session.request, fix=False), session.project)(found)
    return not (isinstance(done, Done) and done.report.unrelated)


def _scan(session: Session) -> tuple[Stamps, dict[str, Target]]:
    """The stamp of each file that a run reads, and those of them that were found in folders."""
    try:
        every, _ = session.request.targets(session.project)
        targets = {target.path or "": target for target in every}
    except BenchlintError:
        targets = {name: Target(name, name) for name in session.request.named_paths}
    stamps = stamps_of({*targets, *session.project.inputs})
    return stamps, {path: target for path, target in targets.items() if target.is_found}
