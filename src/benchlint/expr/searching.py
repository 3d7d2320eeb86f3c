"""Searches with users' regular expressions, under a time limit.

A search with `re` cannot be interrupted without a signal handler, which belongs to the whole
process and works only in its main thread. So a search that could be slow runs in a child process,
which ends itself when the time is up.
"""

import json
import os
import re
import sys
import threading
import time
import weakref
from contextlib import suppress
from functools import lru_cache

from benchlint.core.errors import BenchlintError
from benchlint.core.silence import without_warnings

MAX_SECONDS = 1
# A search that takes at most this many steps is over long before the limit.
_FEW_STEPS = 10_000_000
_LONGEST_REMEMBERED = 1_000
_CHILD = f"""
import faulthandler, json, re, sys
for line in sys.stdin:
    pattern, text = json.loads(line)
    faulthandler.dump_traceback_later({MAX_SECONDS}, exit=True)
    found = re.search(pattern, text)
    faulthandler.cancel_dump_traceback_later()
    print(int(bool(found)), flush=True)
"""

_this_thread = threading.local()


class SlowSearch(Exception):
    def __init__(self, pattern: str, text: str) -> None:
        self.pattern = pattern
        self.text = text


@lru_cache(maxsize=1024)
def compiled(pattern: str) -> re.Pattern[str]:
    with without_warnings():
        return re.compile(pattern)


def search_in_time(pattern: str, text: str) -> bool:
    """Return whether a pattern is found in a text, or raise SlowSearch."""
    if _is_surely_quick(pattern, len(text)):
        return bool(compiled(pattern).search(text))
    search = _remembered_search if len(text) <= _LONGEST_REMEMBERED else _search_in_child
    if (is_found := search(pattern, text)) is None:
        raise SlowSearch(pattern, text)
    return is_found


@lru_cache(maxsize=4096)
def _is_surely_quick(pattern: str, length: int) -> bool:
    """Whether a pattern repeats no group, and has too few choices to backtrack for long."""
    # With the flag `x`, spaces and comments may stand between a group and its repeat.
    if re.search(r"\)[*+{]|\(\?[a-zA-Z]*x", pattern):
        return False
    repeats = sum(map(pattern.count, "*+{"))
    branches = sum(map(pattern.count, "|?"))
    return bool(2**branches * (length + 1) ** (repeats + 1) <= _FEW_STEPS)


def _search_in_child(pattern: str, text: str) -> bool | None:
    """Return None if the time ran out."""
    # The child is put back only once it has answered, so that no answer is ever left unread.
    child: _Child | None = vars(_this_thread).pop("child", None)
    if child is None or child.parent != os.getpid():
        child = _Child()
    if (is_found := child.search(pattern, text)) is not None:
        _this_thread.child = child
    return is_found


_remembered_search = lru_cache(maxsize=4096)(_search_in_child)


class _Child:
    """A process that searches for one thread, and is stopped when this object is dropped."""

    def __init__(self) -> None:
        from subprocess import DEVNULL, PIPE, Popen

        self.parent = parent = os.getpid()
        command = [sys.executable, "-I", "-S", "-c", _CHILD]
        try:
            # In a session of its own, Ctrl-C does not reach it and pass for a slow search.
            process = Popen(
                command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True
            )
        except OSError as error:
            message = f"cannot start Python to run a rule's regular expression: {error.strerror}"
            raise BenchlintError(message) from None
        assert process.stdin and process.stdout
        self._questions, self._answers = process.stdin, process.stdout

        def stop() -> None:
            if os.getpid() == parent:
                with suppress(OSError), process:
                    process.kill()

        weakref.finalize(self, stop)

    def search(self, pattern: str, text: str) -> bool | None:
        started = time.monotonic()
        with suppress(OSError):
            self._questions.write(f"{json.dumps([pattern, text])}\n".encode())
            self._questions.flush()
        if (answer := self._answers.readline().strip()) in (b"0", b"1"):
            return answer == b"1"
        if time.monotonic() - started >= MAX_SECONDS:
            return None
        raise BenchlintError(
            "the process that runs a rule's regular expression ended without an answer",
            f"check that `{sys.executable}` starts Python, and that nothing stops it",
        )
