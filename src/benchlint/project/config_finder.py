"""Which config applies to a path, and which files the configs leave out."""

import os
from functools import cached_property
from typing import TYPE_CHECKING

from benchlint.core.errors import BenchlintError
from benchlint.core.files import SUFFIXES, ancestors, read_bounded, repository_of, shortest_name

if TYPE_CHECKING:
    from benchlint.project.config_file import ConfigFile

CONFIG_NAMES = ("benchlint.toml", ".benchlint.toml", "pyproject.toml")


class ConfigFinder:
    """Reads each config once, and adds each path that it tries to `inputs`. Paths are absolute."""

    def __init__(self, chosen: str | None, inputs: set[str]) -> None:
        self._chosen_name, self._inputs = chosen, inputs
        self._nearest: dict[str, ConfigFile | None] = {}
        self._above: dict[str, set[ConfigFile]] = {}

    def of(self, path: str | None) -> "ConfigFile | None":
        """The config of a file. None is a file with no name in the working directory."""
        return self._of_folder(os.path.dirname(path) if path else self._working_folder)

    def includes(self, path: str) -> bool | None:
        """Whether the config's `include` matches a file. None if there is no `include`."""
        config = self.of(path)
        return config.include.match(path) if config and config.include else None

    def may_be_spec(self, path: str) -> bool:
        """Whether a folder's walk would read a file of this name."""
        is_included = self.includes(path)
        return path.lower().endswith(SUFFIXES) if is_included is None else is_included

    def excludes(self, path: str | None, asked_for: str | None = None) -> bool:
        """Whether a config above a path excludes it. One that excludes `asked_for` is ignored."""
        return path is not None and any(
            config.exclude.match(path)
            and not (asked_for and config.exclude.match(asked_for))
            # A `!` pattern may bring back a file, so the folder that holds it is still walked.
            and not (path.endswith(os.sep) and config.has_exceptions)
            for config in self._all_above(os.path.dirname(path.rstrip(os.sep)))
        )

    def _all_above(self, folder: str) -> set["ConfigFile"]:
        if folder not in self._above:
            folders, top = ancestors(folder), repository_of(folder)
            inside = folders[: folders.index(top) + 1] if top else folders
            self._above[folder] = set(filter(None, map(self._of_folder, inside)))
        return self._above[folder]

    def _of_folder(self, folder: str) -> "ConfigFile | None":
        return self._chosen or self._search(folder) or self._search(self._working_folder)

    @cached_property
    def _working_folder(self) -> str:
        return os.getcwd()

    @cached_property
    def _chosen(self) -> "ConfigFile | None":
        if not self._chosen_name:
            return None
        self._inputs.add(path := os.path.abspath(self._chosen_name))
        if config := _read(path):
            return config
        raise BenchlintError(f"{shortest_name(path)} has no `[tool.benchlint]` table")

    def _search(self, folder: str) -> "ConfigFile | None":
        if folder not in self._nearest:
            config, parent = self._config_in(folder), os.path.dirname(folder)
            # Config above a repository would make its results differ from one machine to another.
            if not config and parent != folder and not os.path.exists(f"{folder}/.git"):
                config = self._search(parent)
            self._nearest[folder] = config
        return self._nearest[folder]

    def _config_in(self, folder: str) -> "ConfigFile | None":
        for name in CONFIG_NAMES:
            self._inputs.add(path := os.path.join(folder, name))
            if os.path.isfile(path) and _may_be_ours(path) and (config := _read(path)):
                return config
        return None


def _may_be_ours(path: str) -> bool:
    return path.endswith("benchlint.toml") or b"benchlint" in read_bounded(path)


def _read(path: str) -> "ConfigFile | None":
    # Imported only when a project turns out to have a config, since most runs are short.
    from benchlint.project.config import read_config
    from benchlint.project.config_file import ConfigFile

    values = read_config(path)
    return ConfigFile(path, values) if values else None
