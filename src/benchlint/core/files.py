"""Reading and writing users' files."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import BinaryIO, TypeVar

from benchlint.core.errors import BenchlintError
from benchlint.core.limits import MAX_FILE_BYTES
from benchlint.core.patterns import regex

SUFFIXES = (".yaml", ".yml", ".json")
_STREAM = regex(r"/dev/std(?:out|err)|/(?:dev|proc/self)/fd/[0-9]+")
_FIRST_READ_BYTES = 64 * 1024
_Read = TypeVar("_Read")

Stamps = dict[str, tuple[int, int, int] | None]


def read_stream(file: BinaryIO, limit: int = MAX_FILE_BYTES) -> bytes:
    """Read at most `limit + 1` bytes, so that the caller can tell if the file is too large."""
    # Asking for the whole limit at once would allocate it for every small file.
    data = file.read(_FIRST_READ_BYTES)
    return data if len(data) < _FIRST_READ_BYTES else data + file.read(limit + 1 - len(data))


def read_bounded(path: str) -> bytes:
    return read_with(path, read_stream)


def read_with(path: str, read: Callable[[BinaryIO], _Read]) -> _Read:
    try:
        with open(path, "rb") as file:
            return read(file)
    except OSError as error:
        raise BenchlintError(f"cannot read {path}: {reason_for(error)}") from None


def read_stdin(limit: int = MAX_FILE_BYTES) -> bytes:
    if sys.stdin is None:
        raise BenchlintError("standard input is closed")
    return read_stream(sys.stdin.buffer, limit)


def read_all(path: str) -> bytes:
    return read_with(path, lambda file: file.read())


def write_atomically(path: str, data: bytes) -> None:
    """Replace a file's content or leave it as it was. Its mode and any symlink to it survive."""
    try:
        if _STREAM.fullmatch(path) or (os.path.exists(path) and not os.path.isfile(path)):
            # A device, a pipe, or a file that is open as a stream is written to, never replaced.
            with open(path, "ab") as stream:
                stream.write(data)
        else:
            _replace(os.path.realpath(path), data)
    except OSError as error:
        raise BenchlintError(f"cannot write {path}: {reason_for(error)}") from None


def _replace(target: str, data: bytes) -> None:
    before = os.stat(target) if os.path.exists(target) else None
    if before and not os.access(target, os.W_OK):
        raise PermissionError(0, "the file is read-only")
    scratch = os.path.join(os.path.dirname(target), f".benchlint-{os.urandom(6).hex()}.tmp")
    try:
        with open(scratch, "xb") as file:
            if before:
                with suppress(PermissionError, AttributeError):
                    os.chown(scratch, before.st_uid, before.st_gid)
                os.chmod(scratch, before.st_mode)
            file.write(data)
        os.replace(scratch, target)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(scratch)


def stamps_of(paths: Iterable[str]) -> Stamps:
    """Each file's modification time, size and inode, or None if it does not exist."""
    stamps: Stamps = dict.fromkeys(paths)
    for path in stamps:
        with suppress(OSError, ValueError):
            stat = os.stat(path)
            stamps[path] = stat.st_mtime_ns, stat.st_size, stat.st_ino
    return stamps


def relative_path(path: str, start: str = os.curdir) -> str:
    """`path` as seen from `start`. On another Windows drive, it stays absolute."""
    try:
        return os.path.relpath(path, start)
    except ValueError:
        return os.path.abspath(path)


def shortest_name(path: str) -> str:
    """An absolute path as a message should show it."""
    return min(relative_path(path), os.path.normpath(path), key=len)


def reason_for(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def ancestors(folder: str) -> list[str]:
    """An absolute folder and every folder above it, nearest first."""
    parent = os.path.dirname(folder)
    return [folder] if parent == folder else [folder, *ancestors(parent)]


def is_inside(path: str, folder: str) -> bool:
    """Whether a path is below a folder. Both are absolute, and no link is followed."""
    return path.startswith(os.path.join(folder, ""))


def repository_of(folder: str) -> str | None:
    """The top of the git work tree that holds an absolute folder."""
    return next((top for top in ancestors(folder) if os.path.exists(f"{top}/.git")), None)


def holds_word(data: bytes, word: str) -> bool:
    """Whether an ASCII word is in a file, which needs no decoding: UTF-16 only adds zero bytes."""
    return word.encode() in data.replace(b"\0", b"")
