"""What applies to a file: the nearest config, with the command line's choices on top."""

import os
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from benchlint.core.errors import BenchlintError
from benchlint.core.files import SUFFIXES, ancestors, read_bounded, repository_of, shortest_name
from benchlint.core.findings import Level
from benchlint.rules.catalogue import rule_files
from benchlint.rules.ruleset import Ruleset

# Imported when a project turns out to have them, since most runs are short.
if TYPE_CHECKING:
    from benchlint.project.baseline import Baseline
    from benchlint.project.config_file import ConfigFile

_CONFIG_NAMES = ("benchlint.toml", ".benchlint.toml", "pyproject.toml")


@dataclass(frozen=True)
class Choices:
    """What the command line, or the library's keywords, put on top of the config."""

    config_file: str | None = None
    rule_paths: tuple[str, ...] = ()
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    fail_on: Level | None = None
    baseline: str | None = None


class Settings(NamedTuple):
    ruleset: Ruleset
    fail_on: Level
    baseline: str | None


class Project:
    """Reads each config, rule file and baseline once. Paths given to it are absolute."""

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        # Files and folders whose change would change an answer, whether or not they exist.
        self.inputs: set[str] = set()
        self._nearest: dict[str, ConfigFile | None] = {}
        self._above: dict[str, set[ConfigFile]] = {}
        self._catalogues: dict[ConfigFile | None, Ruleset] = {}
        self._settings: dict[tuple[ConfigFile | None, tuple[int, ...]], Settings] = {}
        self._baselines: dict[str, Baseline] = {}

    def config_for(self, folder: str) -> "ConfigFile | None":
        if self.choices.config_file:
            return self._chosen
        return self._search(folder) or self._search(self._working_folder)

    def settings_for(self, path: str | None) -> Settings:
        """The settings of a file. None is a file with no name in the working directory."""
        config = self._config_of(path)
        key = config, config.overrides_for(path) if config and path else ()
        if key not in self._settings:
            self._settings[key] = self._combined(*key)
        return self._settings[key]

    def every_rule(self, path: str | None) -> Ruleset:
        """The rules that a file's config knows, all on and at their own levels."""
        return self._catalogue(self._config_of(path))

    def gate_options(self, path: str | None) -> dict[str, Any]:
        config = self._config_of(path)
        return config.values.gate.model_dump() if config and config.values.gate else {}

    def _config_of(self, path: str | None) -> "ConfigFile | None":
        return self.config_for(os.path.dirname(path) if path else self._working_folder)

    def files_behind(self, path: str) -> list[str]:
        """The config files that may apply to a file, and its rule paths and baseline."""
        config, folders = self._config_of(path), ancestors(os.path.dirname(path))
        configs = [os.path.join(folder, name) for folder in folders for name in _CONFIG_NAMES]
        if not config:
            # One of ours that has just been deleted counts, but not any `pyproject.toml`.
            configs = [each for each in configs if each.endswith("benchlint.toml")]
        own = [config.path, *config.rule_paths] if config else []
        baseline = self.settings_for(path).baseline
        return [*configs, *own, *self.choices.rule_paths, *filter(None, [baseline])]

    def includes(self, path: str) -> bool | None:
        """None if the file's config has no `include`."""
        config = self._config_of(path)
        return config.include.match(path) if config and config.include else None

    def may_be_spec(self, path: str) -> bool:
        """Whether a folder's walk would read a file of this name."""
        is_included = self.includes(path)
        return path.lower().endswith(SUFFIXES) if is_included is None else is_included

    def excludes(self, path: str | None, asked_for: str | None = None) -> bool:
        """Whether a config above a path excludes it, and not the whole folder `asked_for`."""
        return path is not None and any(
            config.excludes(path)
            and not (asked_for and config.excludes(asked_for))
            # A `!` pattern may bring back a file, so the folder that holds it is still walked.
            and not (path.endswith(os.sep) and config.has_exceptions)
            for config in self._configs_above(os.path.dirname(path.rstrip(os.sep)))
        )

    def _configs_above(self, folder: str) -> set["ConfigFile"]:
        if folder not in self._above:
            folders, top = ancestors(folder), repository_of(folder)
            inside = folders[: folders.index(top) + 1] if top else folders
            self._above[folder] = set(filter(None, map(self.config_for, inside)))
        return self._above[folder]

    def baseline(self, path: str, *, may_be_new: bool = False) -> "Baseline":
        if path not in self._baselines:
            from benchlint.project.baseline import Baseline

            self.inputs.add(path)
            self._baselines[path] = Baseline(path, may_be_new=may_be_new)
        return self._baselines[path]

    @cached_property
    def _working_folder(self) -> str:
        return os.getcwd()

    @cached_property
    def _chosen(self) -> "ConfigFile":
        from benchlint.project.config_file import ConfigFile

        path = os.path.abspath(self.choices.config_file or "")
        self.inputs.add(path)
        if config := ConfigFile.read(path):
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
        for name in _CONFIG_NAMES:
            self.inputs.add(path := os.path.join(folder, name))
            if os.path.isfile(path) and ("benchlint" in name or b"benchlint" in read_bounded(path)):
                from benchlint.project.config_file import ConfigFile

                if config := ConfigFile.read(path):
                    return config
        return None

    def _catalogue(self, config: "ConfigFile | None") -> Ruleset:
        if config not in self._catalogues:
            paths = [*(config.rule_paths if config else ()), *self.choices.rule_paths]
            self.inputs.update(paths)
            self.inputs.update(file for path in paths for file in rule_files(path))
            self._catalogues[config] = Ruleset.load(paths)
            if config:
                config.check_names(self._catalogues[config])
        return self._catalogues[config]

    def _combined(self, config: "ConfigFile | None", overrides: tuple[int, ...]) -> Settings:
        choices, ruleset = self.choices, self._catalogue(config)
        selected = ruleset.expand(choices.select, "`--select`") if choices.select else None
        if config:
            ruleset = config.applied_to(ruleset, overrides, selected)
        elif selected is not None:
            ruleset = ruleset.with_enabled(selected)
        ruleset = ruleset.with_enabled(
            ruleset.enabled - ruleset.ignored(choices.ignore, "`--ignore`", choices.select)
        )
        if not ruleset.enabled:
            help = "select at least one rule; to leave files out, use `exclude` in the config"
            raise BenchlintError("every rule is turned off, so nothing would be checked", help)
        baseline = choices.baseline or (config.baseline if config else None)
        fail_on = choices.fail_on or (config.values.fail_on if config else "error")
        return Settings(ruleset, fail_on, baseline and os.path.abspath(baseline))
