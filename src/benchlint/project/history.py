"""The earlier versions of the files being checked, from git or from a path."""

import os
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from benchlint.core.errors import BenchlintError
from benchlint.core.files import (
    ancestors,
    holds_word,
    is_inside,
    read_bounded,
    relative_path,
    repository_of,
    shortest_name,
)
from benchlint.lint.changes.comparison import Earlier
from benchlint.project.renames import find_renames
from benchlint.project.revisions import Revision, is_revision
from benchlint.project.settings import Project
from benchlint.project.targets import Target, find_targets


class Version(NamedTuple):
    # As a message shows it.
    name: str
    # None if git says that the file is unchanged.
    data: bytes | None

    def read(self, now: bytes = b"") -> Earlier:
        return Earlier(self.name, now if self.data is None else self.data)


class History:
    """The earlier versions of the targets in `against`, which is a revision, file or folder."""

    def __init__(
        self, against: str, targets: Sequence[Target], folders: list[str], project: Project
    ) -> None:
        # A target's path → its earlier version. Files that are new have none.
        self.versions: dict[str, Version] = {}
        # The path of each file that a named folder no longer has → its earlier version.
        self.deleted: dict[str, Version] = {}
        self._targets = {target.path or "": target for target in targets}
        self._folders, self._project = folders, project
        self._real_folder = cache(os.path.realpath)
        named = [*folders, *(each.path for each in targets if each.path and not each.is_found)]
        if not os.path.lexists(against):
            if "" in self._targets:
                help = "name it with `--stdin-filename`"
                raise BenchlintError("`--against` needs to know which file standard input is", help)
            revisions = [Revision(top, against) for top in sorted(_repositories(against, named))]
            # Each step overrules the one before, in whichever repository.
            for step in self._read_files, self._follow_links, self._follow_lost_files:
                for revision in revisions:
                    step(revision)
        elif is_revision(against):
            help = f"write `./{against}` for the path, or `{against}^0` for the revision"
            raise BenchlintError(f"`--against {against}` is both a path and a git revision", help)
        elif os.path.isdir(against):
            self._read_folder(against, named)
        elif holds_word(data := read_bounded(against), "robustness"):
            self.versions = dict.fromkeys(self._targets, Version(against, data))
        else:
            help = "give `--against` the earlier version of the spec"
            raise BenchlintError(f"{against} has no `robustness` block to compare with", help)

    @cached_property
    def _real_paths(self) -> dict[str, str]:
        """Each target's path → the file that it leads to now."""
        return {
            path: os.path.realpath(path) if os.path.islink(path) else self._resolved(path)
            for path in self._targets
        }

    def _resolved(self, path: str) -> str:
        """A path with the links in its folder resolved, as git has it."""
        folder, name = os.path.split(path)
        return os.path.join(self._real_folder(folder), name)

    def _as_named(self, path: str, revision: Revision) -> str:
        """Return a path with only those links resolved that lead into a revision's repository."""
        for folder in reversed(ancestors(os.path.dirname(path))):
            if revision.holds(real := os.path.join(self._real_folder(folder), "")):
                return os.path.join(real, os.path.relpath(path, folder))
        return path

    def _read(self, revision: Revision, wanted: dict[str, str]) -> None:
        """Give each target the content of the path that it is `wanted` from, if that had any."""
        contents = revision.read(wanted.values())
        for path, old in wanted.items():
            if old in contents:
                self.versions[path] = Version(revision.name_of(old), contents[old])

    def _read_files(self, revision: Revision) -> None:
        """Give each target the earlier version of the file that it leads to now."""
        wanted = {}
        for path, target in self._targets.items():
            real = self._real_paths[path]
            if real in revision.changed or (target.is_stdin and revision.holds(real)):
                wanted[path] = real
            elif revision.had(real):
                self.versions.setdefault(path, Version(revision.name_of(real), None))
        self._read(revision, wanted)

    def _follow_links(self, revision: Revision) -> None:
        """Give each target what its name led to then, if a link is or was on the way."""
        wanted = {}
        for path, real in self._real_paths.items():
            if path != real or (revision.has_lost_links and not revision.had(real)):
                named = self._as_named(path, revision)
                if revision.holds(named) and (named != real or not revision.had(real)):
                    wanted[path] = named
        self._read(revision, wanted)

    def _follow_lost_files(self, revision: Revision) -> None:
        """Give each spec that was moved its earlier version. The others were deleted."""
        configs = self._project.configs
        folders = {folder: self._as_named(folder, revision) for folder in self._folders}
        old_paths, new_paths = set(revision.changed), set[str]()
        for folder, named in folders.items() if revision.has_lost_links else ():
            # If the folder led elsewhere, it has lost and gained files that git calls unchanged.
            if before := set(revision.files_in(named)):
                now = (path for path in self._targets if is_inside(path, folder))
                gained = (path for path in now if self._as_named(path, revision) not in before)
                old_paths |= before
                new_paths.update(map(self._resolved, gained))
        gone = (path for path in sorted(old_paths) if not os.path.lexists(path))
        lost = revision.read(filter(configs.may_be_spec, gone))
        if not lost:
            return
        new_paths.update(revision.new_files())
        renames = find_renames(lost, filter(configs.may_be_spec, sorted(new_paths)))
        moved = {new: Version(revision.name_of(old), lost.pop(old)) for old, new in renames.items()}
        for path in self._targets if moved else ():
            if version := moved.get(self._resolved(path)):
                self.versions[path] = version
        for folder, named in folders.items():
            asked_for = os.path.join(folder, "")
            for each in dict.fromkeys((self._real_folder(folder), named)):
                inside = os.path.join(each, "")
                for path, data in lost.items():
                    shown = asked_for + path.removeprefix(inside)
                    if path.startswith(inside) and not configs.excludes(shown, asked_for):
                        self.deleted[shown] = Version(revision.name_of(path), data)

    def _read_folder(self, copy: str, named: list[str]) -> None:
        # The path that each file of the copy would have now → its name in the copy.
        names: dict[str, str] = {}
        for path in named:
            counterpart = _counterpart_in(copy, path)
            for old in find_targets([counterpart], self._project)[0] if counterpart else ():
                now = os.path.normpath(os.path.join(path, relative_path(old.name, counterpart)))
                names[now] = old.name
        if not names and not find_targets([copy], self._project)[0]:
            help = "name the folder that holds the earlier specs"
            raise BenchlintError(f"there is no spec in {copy} to compare with", help)
        contents = {path: read_bounded(name) for path, name in names.items()}
        self.versions = {path: Version(names[path], data) for path, data in contents.items()}
        lost = {path: data for path, data in contents.items() if not os.path.lexists(path)}
        renames = find_renames(lost, (path for path in self._targets if path not in names))
        self.deleted = {path: self.versions[path] for path in lost if path not in renames}
        self.versions |= {new: self.versions[old] for old, new in renames.items()}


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


def _counterpart_in(copy: str, path: str) -> str:
    """A path's counterpart in a copy of the working directory, or of any folder above the path."""
    steps = Path(os.path.abspath(path)).parts[1:]
    tails = [relative_path(path), *(os.path.join(*steps[cut:]) for cut in range(len(steps)))]
    counterparts = (os.path.join(copy, tail) for tail in tails if not tail.startswith(os.pardir))
    return next(filter(os.path.exists, counterparts), copy if os.path.isdir(path) else "")
