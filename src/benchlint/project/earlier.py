"""The earlier versions of the files being checked, from git or from a path."""

import os
import re
from collections.abc import Container, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from benchlint.core.errors import BenchlintError
from benchlint.core.files import (
    holds_word,
    read_bounded,
    relative_path,
    repository_of,
    shortest_name,
)
from benchlint.lint.changes.comparison import Earlier
from benchlint.project.git import renames
from benchlint.project.revisions import Revision, is_revision
from benchlint.project.settings import Project
from benchlint.project.targets import Target, find_targets

# How alike, in per cent, two files must be to count as a rename. Any two specs share many words.
_LIKENESS_OF_LINES, _LIKENESS_OF_WORDS = 30, 80


class Version(NamedTuple):
    # As a message shows it.
    name: str
    # None if git says that the file is as it was.
    data: bytes | None

    def read(self, now: bytes = b"") -> Earlier:
        return Earlier(self.name, now if self.data is None else self.data)


class History(NamedTuple):
    # A target's path → its earlier version. Files that are new have none.
    versions: dict[str, Version]
    # The path of each file that a named folder no longer has → its earlier version.
    deleted: dict[str, Version]


def read_history(
    against: str, targets: Sequence[Target], folders: Iterable[str], project: Project
) -> History:
    """`against` is a revision, a file or a folder. `folders` are those that were named."""
    named = [*folders, *(each.path for each in targets if each.path and not each.is_found)]
    if os.path.lexists(against):
        if is_revision(against):
            help = f"write `./{against}` for the path, or `{against}^0` for the revision"
            raise BenchlintError(f"`--against {against}` is both a path and a git revision", help)
        if not os.path.isdir(against):
            version = Version(against, read_bounded(against))
            if not _mentions_a_block(version.data or b""):
                help = "give `--against` the earlier version of the spec"
                raise BenchlintError(f"{against} has no `robustness` block to compare with", help)
            return History({target.path or "": version for target in targets}, {})
        return _from_folder(against, named, targets, project)
    if not all(target.path for target in targets):
        help = "name it with `--stdin-filename`"
        raise BenchlintError("`--against` needs to know which file standard input is", help)
    history = History({}, {})
    for top in _repositories(against, named):
        _add_revision(history, Revision(top, against), targets, folders, project)
    return history


def _repositories(against: str, named: list[str]) -> set[str]:
    tops = set()
    for folder in {path if os.path.isdir(path) else os.path.dirname(path) for path in named}:
        if not (top := repository_of(os.path.realpath(folder))):
            message = (
                f"there is no file or folder {against}, "
                f"and {shortest_name(folder)} is not in a git repository"
            )
            raise BenchlintError(message, "give `--against` the earlier file or folder")
        tops.add(top)
    return tops


def _add_revision(
    history: History,
    revision: Revision,
    targets: Sequence[Target],
    folders: Iterable[str],
    project: Project,
) -> None:
    changed, added = revision.differences()
    resolved = _Resolver()
    # A target's path → where git knows it. A link that is as it was stands for its file.
    wanted: dict[str, str] = {}
    for target in targets:
        path = target.path or ""
        own = resolved(path)
        if own not in changed and os.path.islink(own):
            own = os.path.realpath(own)
        if own in changed or (target.is_stdin and revision.holds(own)):
            wanted[path] = own
        elif revision.tracks(own) and own not in added:
            history.versions[path] = Version(revision.name_of(own), None)
    gone = [path for path in changed if not os.path.lexists(path) and project.may_be_spec(path)]
    contents = revision.read([*wanted.values(), *gone])
    versions = {path: Version(revision.name_of(path), data) for path, data in contents.items()}
    history.versions.update(
        {path: versions[own] for path, own in wanted.items() if own in versions}
    )
    lost = {path: versions[path] for path in gone if path in versions}
    new = filter(project.may_be_spec, added | revision.untracked()) if lost else ()
    moved = _follow_renames(lost, new)
    for target in targets if moved else ():
        if version := moved.get(resolved(target.path or "")):
            history.versions[target.path or ""] = version
    for folder in folders:
        inside = os.path.join(os.path.realpath(folder), "")
        for path, version in lost.items():
            shown = os.path.join(folder, path.removeprefix(inside))
            if path.startswith(inside) and not project.excludes(shown, os.path.join(folder, "")):
                history.deleted[shown] = version


class _Resolver:
    """Resolves the links in a path's folder, once for each folder."""

    def __init__(self) -> None:
        self._folders: dict[str, str] = {}

    def __call__(self, path: str) -> str:
        folder, _, name = path.rpartition(os.sep)
        if folder not in self._folders:
            self._folders[folder] = os.path.join(os.path.realpath(folder or os.sep), "")
        return self._folders[folder] + name


def _from_folder(
    against: str, named: list[str], targets: Sequence[Target], project: Project
) -> History:
    earlier: dict[str, str] = {}
    for path in named:
        twin = _twin_in(against, path)
        for old in find_targets([twin], project)[0] if twin else ():
            earlier[os.path.normpath(os.path.join(path, relative_path(old.name, twin)))] = old.name
    if not earlier and not find_targets([against], project)[0]:
        help = "name the folder that holds the earlier specs"
        raise BenchlintError(f"there is no spec in {against} to compare with", help)
    versions = {path: Version(name, read_bounded(name)) for path, name in earlier.items()}
    lost = {path: version for path, version in versions.items() if not os.path.lexists(path)}
    new = (each.path for each in targets if each.path and each.path not in versions)
    versions |= _follow_renames(lost, new)
    return History(versions, lost)


def _twin_in(copy: str, path: str) -> str:
    """A path's counterpart in a copy of the working directory, or of any folder above the path."""
    steps = Path(os.path.abspath(path)).parts[1:]
    tails = [relative_path(path), *(os.path.join(*steps[cut:]) for cut in range(len(steps)))]
    twins = (os.path.join(copy, tail) for tail in tails if not tail.startswith(os.pardir))
    return next(filter(os.path.exists, twins), copy if os.path.isdir(path) else "")


def _follow_renames(lost: dict[str, Version], new: Iterable[str]) -> dict[str, Version]:
    """Take each file that was only moved out of `lost`, and give its version under its new path."""
    specs = {
        path: version.data
        for path, version in lost.items()
        if version.data and _mentions_a_block(version.data)
    }
    arrivals = {path: read_bounded(path) for path in new if os.path.isfile(path)} if specs else {}
    arrivals = {path: data for path, data in arrivals.items() if _mentions_a_block(data)}
    pairs = renames(specs, arrivals, _LIKENESS_OF_LINES)
    # A file that was also reformatted, or turned into JSON, keeps its words but not its lines.
    pairs |= renames(
        _words_of(specs, pairs), _words_of(arrivals, set(pairs.values())), _LIKENESS_OF_WORDS
    )
    return {new_path: lost.pop(old_path) for old_path, new_path in pairs.items()}


def _words_of(files: dict[str, bytes], paired: Container[str]) -> dict[str, bytes]:
    """Each file that is not paired yet, with one word to a line and no comments."""
    return {
        path: b"\n".join(re.findall(rb"[\w.]+", re.sub(rb"#.*|\0", b"", data)))
        for path, data in files.items()
        if path not in paired
    }


def _mentions_a_block(data: bytes) -> bool:
    return holds_word(data, "robustness")
