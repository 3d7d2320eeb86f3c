"""A text in an editor, checked as the command line would check it."""

from typing import NamedTuple

from benchlint.core.errors import BenchlintError
from benchlint.core.files import Stamps, stamps_of
from benchlint.core.findings import Report
from benchlint.core.source import Source
from benchlint.lint.engine import check_bytes
from benchlint.project.settings import Choices, Project
from benchlint.rules.ruleset import Ruleset
from benchlint.spec.data_card import cards_of


class Buffer(NamedTuple):
    source: Source
    ruleset: Ruleset
    report: Report
    # Why the project's config, rules or baseline could not be used, if they could not.
    refusal: BenchlintError | None


class Checker:
    """Checks texts, and keeps track of the other files that the results depend on."""

    def __init__(self, choices: Choices) -> None:
        self._project = Project(choices)
        self._stamps: Stamps = {}

    def refresh(self) -> bool:
        """Return whether a config, rule file, baseline or data card changed, and if so reload."""
        if stamps_of(self._stamps) == self._stamps:
            return False
        self._project, self._stamps = Project(self._project.choices), {}
        return True

    def check(self, text: str, path: str | None) -> Buffer:
        source = Source(path or "untitled", text.removeprefix("\ufeff"), path)
        data = text.encode("utf-8", "replace")
        refusal = None
        try:
            ruleset, report = self._check_in_project(source, data)
        except BenchlintError as error:
            # The built-in rules still help while the config or a rule file is being repaired.
            ruleset = Ruleset.load()
            _, report = check_bytes(source.name, data, path, ruleset, skip_unrelated=True)
            refusal = None if report.unrelated else error
        self._project.inputs.update(cards_of(source, report.blocks))
        self._stamps |= stamps_of(self._project.inputs - self._stamps.keys())
        return Buffer(source, ruleset, report, refusal)

    def _check_in_project(self, source: Source, data: bytes) -> tuple[Ruleset, Report]:
        project, path = self._project, source.path
        ruleset, _, baseline = project.settings_for(path)
        if project.configs.excludes(path):
            return ruleset, Report(source.name, unrelated=True)
        _, report = check_bytes(source.name, data, path, ruleset, skip_unrelated=True)
        if baseline and path:
            report = project.baseline(baseline).hide_known(path, report, ruleset)
        return ruleset, report
