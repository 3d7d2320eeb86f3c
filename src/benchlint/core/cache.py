"""The start-up cache: answers of slow libraries, kept between runs as JSON.

It never holds code or the result of a check. A file that is missing, stale, damaged or
read-only only makes a run slower.
"""

import json
import os
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from importlib.machinery import PathFinder
from typing import Any

from benchlint import __version__
from benchlint.core.errors import BenchlintError
from benchlint.core.files import write_atomically

_MOST_ANSWERS = 2_000
_caches: list["Cache"] = []


class Cache:
    """Answers that hold while `library` and the files in `inputs` stay the same."""

    def __init__(self, name: str, library: str, *inputs: str) -> None:
        self._name = name
        self._library = library
        self._inputs = inputs
        self._changed = False
        _caches.append(self)

    def get(self, question: str, compute: Callable[[str], Any]) -> Any:
        """The stored answer to a question, or else the one that `compute` gives."""
        with suppress(KeyError):
            return self._answers[question]
        if len(self._answers) >= _MOST_ANSWERS:
            self._answers.clear()
        # Through JSON, so that a fresh answer has the same types as a stored one.
        answer = self._answers[question] = json.loads(json.dumps(compute(question)))
        self._changed = True
        return answer

    def save(self) -> None:
        if self._changed and self._path:
            self._changed = False
            # Another process may have learnt other answers meanwhile.
            answers = list((self._stored() | self._answers).items())
            body = json.dumps(dict(answers[-_MOST_ANSWERS:])).encode()
            with suppress(OSError, BenchlintError):
                os.makedirs(os.path.dirname(self._path), mode=0o700, exist_ok=True)
                write_atomically(self._path, self._checksum(body) + b"\n" + body)

    @cached_property
    def _answers(self) -> dict[str, Any]:
        return self._stored()

    def _stored(self) -> dict[str, Any]:
        if self._path and os.path.isfile(self._path):
            with suppress(OSError, ValueError), open(self._path, "rb") as file:
                checksum, _, body = file.read().partition(b"\n")
                if checksum == self._checksum(body):
                    return dict(json.loads(body))
        return {}

    def _checksum(self, body: bytes) -> bytes:
        """A checksum of the answers and the inputs, so it shows both damage and a changed input."""
        return b"%08x" % zlib.crc32(self._state_of_inputs + body)

    @cached_property
    def _state_of_inputs(self) -> bytes:
        library = PathFinder.find_spec(self._library)
        paths = [*self._inputs, library.origin if library and library.origin else sys.executable]
        stats = [(stat.st_size, stat.st_mtime_ns) for stat in map(os.stat, paths)]
        return repr((__version__, paths, stats)).encode("utf-8", "replace")

    @cached_property
    def _path(self) -> str | None:
        folder = os.environ.get("BENCHLINT_CACHE_DIR")
        if folder is None:
            home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
            folder = os.path.join(home, "benchlint") if os.path.isabs(home) else ""
        # One file for each installation, so that two of them do not evict each other.
        installation = zlib.crc32(os.fsencode(sys.prefix + __file__))
        return os.path.join(folder, f"{self._name}-{installation:08x}") if folder else None


def save_all() -> None:
    for cache in _caches:
        cache.save()
