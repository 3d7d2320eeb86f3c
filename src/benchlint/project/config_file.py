"""A config file, with its paths resolved, its patterns compiled and its rule ids looked up."""

import os
from dataclasses import replace

from benchlint.core.errors import BenchlintError
from benchlint.core.files import shortest_name
from benchlint.core.findings import Level
from benchlint.project.config import Config, Selection
from benchlint.project.globs import Globs
from benchlint.rules.ruleset import Ruleset


class ConfigFile:
    def __init__(self, path: str, config: Config) -> None:
        self.path = path
        self.values = config
        self._name = name = shortest_name(path)
        folder = os.path.dirname(path)
        self.rule_paths = [shortest_name(os.path.join(folder, each)) for each in config.rules]
        self.baseline = config.baseline and os.path.join(folder, config.baseline)
        self.include = None if config.include is None else Globs(folder, config.include, name)
        self.exclude = Globs(folder, config.exclude, name)
        self.has_exceptions = any(pattern.startswith("!") for pattern in config.exclude)
        self._overrides = [Globs(folder, override.files, name) for override in config.overrides]

    def overrides_for(self, path: str) -> tuple[int, ...]:
        return tuple(index for index, globs in enumerate(self._overrides) if globs.match(path))

    def check_names(self, ruleset: Ruleset) -> None:
        """Refuse a name that is no rule, even in an override that this run does not use."""
        for selection in self.values, *self.values.overrides:
            self._applied(selection, ruleset)

    def applied_to(
        self, ruleset: Ruleset, overrides: tuple[int, ...], selected: frozenset[str] | None
    ) -> Ruleset:
        """The rules under this config. `selected`, from `--select`, replaces its own `select`."""
        ruleset = self._applied(self.values, ruleset)
        if selected is not None:
            ruleset = ruleset.with_enabled(selected)
        for index in overrides:
            ruleset = self._applied(self.values.overrides[index], ruleset)
        return ruleset

    def _applied(self, selection: Selection, ruleset: Ruleset) -> Ruleset:
        enabled = ruleset.enabled
        if selection.select is not None:
            enabled = ruleset.expand(selection.select, f"{self._name}: `select`")
        enabled -= ruleset.ignored(
            selection.ignore, f"{self._name}: `ignore`", selection.select or ()
        )
        levels: dict[str, Level] = dict(ruleset.levels)
        # Shortest first, so that an id wins over its family.
        for name in sorted(selection.levels, key=lambda name: (name != "ALL", len(name))):
            level = selection.levels[name]
            if name in ruleset.rules and ruleset.rules[name].is_always_on and level != "error":
                message = f"{self._name}: `{name}` is always an error"
                raise BenchlintError(message, "it makes other rules skip, so it cannot be lowered")
            levels |= dict.fromkeys(ruleset.expand([name], f"{self._name}: `levels`"), level)
        return replace(ruleset, enabled=enabled, levels=levels)
