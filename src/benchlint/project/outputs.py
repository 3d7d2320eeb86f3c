"""Writes reports to files, but never over a spec or an input of the run."""

import os
from collections.abc import Iterable
from contextlib import suppress

from benchlint.core.errors import BenchlintError
from benchlint.core.files import read_bounded, write_atomically
from benchlint.document.loader import decode
from benchlint.spec.diagnose.recognition import has_root_line

_ANOTHER_NAME = "choose another name for the report"


def refuse_to_overwrite(output: str, inputs: Iterable[str]) -> None:
    """Refuse an output that is a spec, or one of the run's inputs under any name."""
    target = os.path.realpath(output)
    # Resolving thousands of inputs is slow, and only a link or the same name can match.
    names = {os.path.basename(path).casefold() for path in (output, target)}
    for path in inputs:
        is_suspect = os.path.basename(path).casefold() in names or os.path.islink(path)
        if is_suspect and _is_same_file(path, target):
            raise BenchlintError(f"{output} is an input of this run, so it is kept", _ANOTHER_NAME)
    if os.path.isfile(output) and has_root_line(decode(output, read_bounded(output))[0].text):
        raise BenchlintError(f"{output} is a spec, so it is kept", _ANOTHER_NAME)


def _is_same_file(path: str, target: str) -> bool:
    if os.path.exists(path) and os.path.exists(target):
        return os.path.samefile(path, target)
    return os.path.realpath(path) == target


def write_output(path: str, text: str) -> None:
    # If the folder cannot be made, writing says why.
    with suppress(OSError):
        os.makedirs(os.path.dirname(path), exist_ok=True)
    write_atomically(path, text.encode())
