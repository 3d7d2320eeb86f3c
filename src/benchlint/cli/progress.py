"""Shows what a long run is doing, on a terminal only."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from benchlint.core.phrases import printable

# A run that ends sooner shows nothing, and never imports rich for this.
_SECONDS_BEFORE_BAR, _SECONDS_BEFORE_STEPS = 0.5, 1.0
_FRAME_SECONDS = 0.1
_T = TypeVar("_T")


def collect_with_bar(results: Iterator[_T], total: int) -> list[_T]:
    """Collect the results of a check, with a bar if that takes long."""
    if not sys.stderr.isatty():
        return list(results)
    done = []
    show_from = time.monotonic() + _SECONDS_BEFORE_BAR
    for result in results:
        done.append(result)
        if time.monotonic() > show_from and len(done) < total:
            from rich.console import Console
            from rich.progress import track

            console = Console(stderr=True)
            done += track(results, "Checking", total, len(done), console=console, transient=True)
    return done


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Yield a function to call with each step. The latest is shown if they take long."""
    steps, finished = ["Starting"], threading.Event()
    if not sys.stderr.isatty():
        yield steps.append
        return

    def show() -> None:
        if finished.wait(_SECONDS_BEFORE_STEPS):
            return
        from rich.console import Console
        from rich.text import Text

        with Console(file=sys.stderr).status("", spinner="line") as status:
            while not finished.wait(_FRAME_SECONDS):
                status.update(Text(printable(steps[-1])))

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield steps.append
    finally:
        finished.set()
        thread.join()
