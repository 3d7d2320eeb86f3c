"""The files of a folder that may be specs."""

import os
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from benchlint.core.files import ancestors, repository_of
from benchlint.project.config_finder import ConfigFinder
from benchlint.project.git import ignored_in, may_track_files_in

_VERSION_CONTROL_FOLDERS = {".git", ".hg", ".svn"}
_TOOL_FOLDERS = {"node_modules", "__pycache__", ".ipynb_checkpoints"}
_TOOL_FOLDERS |= {".mypy_cache", ".ruff_cache", ".pytest_cache"}


class _Folder(NamedTuple):
    # As messages show it. Empty for the working directory.
    name: str
    path: str
    # The repository, or else the highest folder with a `.gitignore`, and what is ignored in it.
    work_tree: str | None
    ignored: set[str]


def files_in(name: str, path: str, configs: ConfigFinder) -> Iterator[tuple[str, str]]:
    """The name and path of each file, in order. A folder that cannot be listed is yielded too.

    The folder itself was asked for, so it is read even if git or the config leaves it out.
    """
    shown = name.rstrip(os.sep) if os.pardir in name else os.path.normpath(name)
    work_tree = repository_of(os.path.realpath(path)) or _highest_with_gitignore(path)
    ignored = ignored_in(path, work_tree) if work_tree else set()
    pending = [_Folder("" if shown == os.curdir else shown, path, work_tree, ignored)]
    excludes = partial(configs.excludes, asked_for=os.path.join(path, ""))
    while pending:
        folder = pending.pop()
        try:
            entries = sorted(os.scandir(folder.path), key=lambda entry: entry.name)
        except OSError:
            yield folder.name or os.curdir, folder.path
            continue
        names = {entry.name for entry in entries}
        is_top = ".git" in names or (".gitignore" in names and not folder.work_tree)
        if is_top and folder.path != path:
            ignored = ignored_in(folder.path, folder.path)
            folder = folder._replace(work_tree=folder.path, ignored=ignored)
        below = []
        for entry in entries:
            if entry.path in folder.ignored:
                continue
            shown = os.path.join(folder.name, entry.name)
            if not entry.is_dir(follow_symlinks=False):
                if _is_candidate(entry, configs) and not excludes(entry.path):
                    yield shown, entry.path
            elif _may_hold_specs(entry, folder.work_tree) and not excludes(entry.path + os.sep):
                below.append(folder._replace(name=shown, path=entry.path))
        pending += reversed(below)


def _highest_with_gitignore(path: str) -> str | None:
    """The highest folder with a `.gitignore`, from `path` up to the working directory."""
    folders, here = ancestors(path), os.getcwd()
    folders = folders[: folders.index(here) + 1] if here in folders else [path]
    return next((each for each in reversed(folders) if os.path.isfile(f"{each}/.gitignore")), None)


def _is_candidate(entry: os.DirEntry[str], configs: ConfigFinder) -> bool:
    if not configs.may_be_spec(entry.path):
        return False
    # A broken link may have been a spec, so it is reported, unless it is Emacs's lock file.
    return os.path.isfile(entry) or not (os.path.exists(entry) or entry.name.startswith(".#"))


def _may_hold_specs(folder: os.DirEntry[str], work_tree: str | None) -> bool:
    """Whether to enter a folder. A tool's folder or virtual environment needs tracked files."""
    if folder.name in _TOOL_FOLDERS or os.path.exists(os.path.join(folder, "pyvenv.cfg")):
        return work_tree is not None and may_track_files_in(folder.path, work_tree)
    return folder.name not in _VERSION_CONTROL_FOLDERS
