"""What applies to a file: the nearest config, with the command line's choices on top."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from benchlint.core.errors import BenchlintError
from benchlint.core.files import ancestors
from benchlint.core.findings import Level
from benchlint.project.config_finder import CONFIG_NAMES, ConfigFinder
from benchlint.rules.catalogue import rule_files
from benchlint.rules.ruleset import Ruleset

# Imported when a project turns out to have them, since most runs are short.
if TYPE_CHECKING:
    from benchlint.project.baseline import Baseline
    from benchlint.project.config_file import ConfigFile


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
    """Reads each rule file and baseline once. Paths given to it are absolute."""

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        # The files and folders that the results depend on, whether or not they exist.
        self.inputs: set[str] = set()
        self.configs = ConfigFinder(choices.config_file, self.inputs)
        self._catalogues: dict[ConfigFile | None, Ruleset] = {}
        self._settings: dict[tuple[ConfigFile | None, tuple[int, ...]], Settings] = {}
        self._baselines: dict[str, Baseline] = {}

    def settings_for(self, path: str | None) -> Settings:
        """The settings of a file. None is a file with no name in the working directory."""
        config = self.configs.of(path)
        key = config, config.overrides_for(path) if config and path else ()
        if key not in self._settings:
            self._settings[key] = self._combined(*key)
        return self._settings[key]

    def every_rule(self, path: str | None) -> Ruleset:
        """The rules that a file's config knows, all on and at their own levels."""
        return self._catalogue(self.configs.of(path))

    def gate_options(self, path: str | None) -> dict[str, Any]:
        config = self.configs.of(path)
        return config.values.gate.model_dump() if config and config.values.gate else {}

    def settings_files(self, path: str) -> list[str]:
        """The config files that may apply to a file, and its rule paths and baseline."""
        config, folders = self.configs.of(path), ancestors(os.path.dirname(path))
        configs = [os.path.join(folder, name) for folder in folders for name in CONFIG_NAMES]
        if not config:
            # One of ours that has just been deleted counts, but not any `pyproject.toml`.
            configs = [each for each in configs if each.endswith("benchlint.toml")]
        own = [config.path, *config.rule_paths] if config else []
        baseline = self.settings_for(path).baseline
        return [*configs, *own, *self.choices.rule_paths, *filter(None, [baseline])]

    def baseline(self, path: str, *, may_be_new: bool = False) -> "Baseline":
        if path not in self._baselines:
            from benchlint.project.baseline import Baseline

            self.inputs.add(path)
            self._baselines[path] = Baseline(path, may_be_new=may_be_new)
        return self._baselines[path]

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
        selected = ruleset.expand(choices.select or ["ALL"], "`--select`")
        if config:
            ruleset = config.applied_to(ruleset, overrides, selected if choices.select else None)
        ignored = ruleset.ignored(choices.ignore, "`--ignore`", choices.select)
        ruleset = ruleset.with_enabled((ruleset.enabled & selected) - ignored)
        if not ruleset.enabled:
            help = "select at least one rule; to leave files out, use `exclude` in the config"
            raise BenchlintError("every rule is turned off, so nothing would be checked", help)
        baseline = choices.baseline or (config.baseline if config else None)
        fail_on = choices.fail_on or (config.values.fail_on if config else "error")
        return Settings(ruleset, fail_on, baseline and os.path.abspath(baseline))
