"""`check --watch`: checks again after each change, until it is stopped."""

import os
import select
import sys
import time
from contextlib import suppress

import click

from benchlint.api.request import Request
from benchlint.api.session import Session
from benchlint.api.watching import Watcher
from benchlint.cli.output import emit, print_refusal
from benchlint.cli.printing import Display, check_and_print
from benchlint.core import cache
from benchlint.core.errors import BenchlintError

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
            watcher = Watcher(session)
            click.clear()
            try:
                check_and_print(session, display)
            except BenchlintError as refusal:
                print_refusal(refusal)
            cache.save_all()
            emit("Watching for changes. Press Ctrl-C to stop.\n", sys.stderr)
            if not _wait_for_change(watcher, output):
                return _PIPE_CLOSED
    return _INTERRUPTED


def _wait_for_change(watcher: Watcher, output: int) -> bool:
    """Return True after a change, or False once nobody reads the output any more."""
    watcher.add_inputs()
    pause = _SHORTEST_PAUSE
    while _is_open_after(pause, output):
        started = time.monotonic()
        if watcher.has_changed():
            return True
        # In a large tree, looking takes at most a sixth of the time.
        pause = max(_SHORTEST_PAUSE, 5 * (time.monotonic() - started))
    return False


def _is_open_after(seconds: float, output: int) -> bool:
    if not hasattr(select, "poll"):
        time.sleep(seconds)
        return True
    poller = select.poll()
    poller.register(output, select.POLLERR | select.POLLHUP)
    return not poller.poll(seconds * 1000)
