"""The reports of one run, with the totals that every format needs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from benchlint.core.errors import BenchlintError
from benchlint.core.findings import Finding, Level, Report

# `--help` and a refusal are printed without loading the rules.
if TYPE_CHECKING:
    from benchlint.rules.rule import Rule
    from benchlint.rules.ruleset import Ruleset


@dataclass(frozen=True)
class Run:
    """What one check found and did."""

    reports: Sequence[Report]
    rulesets: Sequence["Ruleset"]
    offers_unsafe_fixes: bool = False
    # Why some files or folders could not be checked or written.
    refusals: Sequence[BenchlintError] = ()
    excluded: int = 0
    diff: str = ""
    # Standard input after `--fix`.
    content: bytes = b""

    @property
    def passed(self) -> bool:
        return not (self.refusals or self.diff or any(report.fails for report in self.reports))

    @cached_property
    def checked(self) -> list[Report]:
        return [report for report in self.reports if not report.unrelated]

    @property
    def unrelated(self) -> list[str]:
        """The files that were not specs."""
        return [report.file for report in self.reports if report.unrelated]

    @cached_property
    def findings(self) -> list[Finding]:
        return [finding for report in self.reports for finding in report.findings]

    @cached_property
    def levels(self) -> Counter[Level]:
        return Counter(finding.level for finding in self.findings)

    @cached_property
    def known_rules(self) -> dict[str, "Rule"]:
        return {id: rule for each in self.rulesets for id, rule in each.rules.items()}

    @cached_property
    def rules(self) -> dict[str, "Rule"]:
        """The rules that were on for at least one file."""
        return {
            id: rule for each in self.rulesets for id, rule in each.rules.items() if each.is_on(id)
        }

    @cached_property
    def matched(self) -> frozenset[str]:
        return frozenset().union(*{report.matched for report in self.reports})

    @cached_property
    def skipped(self) -> frozenset[str]:
        return frozenset().union(*{report.skipped for report in self.reports})

    def total(self, field: str) -> int:
        return sum(getattr(report, field) for report in self.reports)

    def is_fixable(self, finding: Finding) -> bool:
        return bool(finding.fix and (finding.fix.safe or self.offers_unsafe_fixes))
