"""The files that paths on the command line stand for."""

import os
from collections.abc import Iterable
from contextlib import suppress
from stat import S_ISDIR
from typing import NamedTuple

from benchlint.core.errors import BenchlintError
from benchlint.core.files import read_bounded, read_stdin, reason_for
from benchlint.core.spelling import did_you_mean
from benchlint.project.settings import Project

STDIN = "-"


class Target(NamedTuple):
    name: str
    # Absolute. Standard input may have none.
    path: str | None
    is_stdin: bool = False
    # Found by walking a folder, so it is skipped if it is not a spec.
    is_found: bool = False
    # Checked only because it depends on a named file, so it is not fixed.
    is_dependant: bool = False

    @classmethod
    def named(cls, name: str, stdin_filename: str | None = None) -> "Target":
        """The file of this name or, for `-`, standard input and the path that it stands for."""
        if name != STDIN:
            return cls(name, os.path.abspath(name))
        path = os.path.abspath(stdin_filename) if stdin_filename else None
        return cls(stdin_filename or "<stdin>", path, is_stdin=True)

    def read(self) -> bytes:
        return read_stdin() if self.is_stdin else read_bounded(self.name)


def find_targets(paths: Iterable[str], project: Project) -> tuple[list[Target], dict[str, str]]:
    """Each file once, and the path and name of each folder."""
    targets: dict[str | None, Target] = {}
    folders = {}
    here = os.getcwd()
    for name in paths:
        path = _absolute(name, here)
        if _is_folder(name):
            from benchlint.project.folders import files_in

            folders[path] = name
            for shown, found in files_in(name, path, project.configs):
                targets.setdefault(found, Target(shown, found, is_found=True))
        else:
            targets[path] = Target(name, path)
    return list(targets.values()), folders


def _absolute(name: str, here: str) -> str:
    path = os.path.join(here, name)
    if os.pardir in name:
        # After a link, `..` is the parent of the link's target.
        head, dots, tail = path.rpartition(f"{os.sep}{os.pardir}")
        path = os.path.realpath(head + dots) + tail if tail[:1] in ("", os.sep) else path
    return os.path.normpath(path)


def _is_folder(name: str) -> bool:
    try:
        return S_ISDIR(os.stat(name).st_mode)
    except OSError as error:
        folder, file = os.path.split(name)
        help = None
        with suppress(OSError):
            help = did_you_mean(file, set(os.listdir(folder or os.curdir)[:1000]) - {file})
        raise BenchlintError(f"cannot read {name}: {reason_for(error)}", help) from None
