"""Numbers, limits and cells in words, with each score in its own terms."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from benchlint.core.phrases import plain
from benchlint.gate.decision import Cell, Check
from benchlint.gate.evidence import Slot
from benchlint.gate.report.table import BLANK
from benchlint.gate.statistics.intervals import rounded
from benchlint.gate.statistics.statistic import Statistic
from benchlint.spec.protocol import Limit, action_of
from benchlint.spec.scores import ACC_ROBUST, ACCURACY, REGRESSION, Metric, Score
from benchlint.spec.strengths import strength_text


class Terms:
    """Turns `acc_robust` back into the score that was measured: 0.75 is a WER of 0.25."""

    def __init__(self, score: Score) -> None:
        self.score = score
        self.change_label = "Change" if score == ACCURACY else f"Change in {score.name}"
        self._at_zero = score.in_own_terms(Fraction(0))
        # Negative where lower is better.
        self._slope = score.in_own_terms(Fraction(1)) - self._at_zero

    def label(self, metric: Metric) -> str:
        return self.score.name if metric is ACC_ROBUST and self.score != ACCURACY else metric.label

    def value(self, metric: Metric, value: Fraction) -> Fraction:
        if metric is ACC_ROBUST and self.score != ACCURACY:
            return self._at_zero + self._slope * value
        return value * abs(self._slope) if metric is REGRESSION else value

    def number(self, metric: Metric, value: Fraction | None, limit: Limit | None = None) -> str:
        """Show as many digits as it takes to see on which side of its limit a value lies."""
        if value is None:
            return BLANK
        own, digits = self.value(metric, value), 4
        if limit and (bound := self.value(metric, limit.bound)) != own:
            while digits < 17 and (round(own, digits) - bound) * (own - bound) <= 0:
                digits += 1
        return f"{float(own):.{digits}{'f' if abs(own) < 10**9 else 'g'}}"

    def estimate(self, statistic: Statistic, limit: Limit | None = None, mark: str = "") -> str:
        """Show a value, then any mark, then its interval."""
        metric = statistic.metric
        ends = (float(self.value(metric, Fraction(end))) for end in statistic.interval or ())
        return self.number(metric, statistic.value, limit) + mark + _bracket(ends)

    def change(self, fall: Statistic, mark: str = "") -> str:
        """Show the candidate's score less the reference's, then any mark, then its interval."""
        if fall.value is None:
            return BLANK
        ends = (-float(self._slope) * end for end in fall.interval or ())
        return f"{float(-self._slope * fall.value):+.4f}{mark}{_bracket(ends)}"

    def demand(self, limit: Limit) -> str:
        """Say what a limit asks for: `WER ≤ 0.25`."""
        sign = "≥" if self._is_floor(limit) else "≤"
        return f"{self.label(limit.metric)} {sign} {self._bound(limit)}"

    def demands(self, limits: list[Limit]) -> str:
        text = ", ".join(map(self.demand, limits))
        return text if action_of(limits) == "block" else f"{text} (warn only)"

    def breach(self, check: Check) -> str:
        """Say how a limit was broken: `WER 0.3100 > 0.25`."""
        limit, statistic = check.limit, check.statistic
        label = self.label(limit.metric) + (" at best" if statistic.value is None else "")
        number = self.number(limit.metric, statistic.at_best, limit)
        return f"{label} {number} {'<' if self._is_floor(limit) else '>'} {self._bound(limit)}"

    def _is_floor(self, limit: Limit) -> bool:
        """Whether a limit is a lowest value. One on `acc_robust` is shown as one on the score."""
        shown = self.score if limit.metric is ACC_ROBUST else limit.metric
        return bool(shown.higher_is_better)

    def _bound(self, limit: Limit) -> str:
        return plain(float(self.value(limit.metric, limit.bound)))


def _bracket(ends: Iterable[float]) -> str:
    if not (ends := sorted(ends)):
        return ""
    low, high = rounded(*ends)
    digits = next((each for each in range(3, 9) if round(low, each) != round(high, each)), 9)
    # With no space inside it, a narrow terminal wraps the interval whole.
    return f" [{low:.{digits}f},{high:.{digits}f}]"


def severity_text(severity: Any) -> str:
    return BLANK if severity is None else strength_text(severity)


def run_name(slot: Slot) -> str:
    """Name a cell's split and seed: `test, seed 3`. It is empty if there are none."""
    return ", ".join(filter(None, (slot.split, slot.seed and f"seed {slot.seed}")))


def with_run(name: str, slot: Slot) -> str:
    return f"{name} ({run})".lstrip() if (run := run_name(slot)) else name


def cell_name(cell: Cell) -> str:
    name = "baseline" if cell.is_clean else cell.shift.name
    strength = "" if cell.severity is None else f" {severity_text(cell.severity)}"
    return with_run(name + strength, cell.slot)


def sizes(cells: Iterable[Cell]) -> str:
    """Show how many samples each cell has: one number, or the fewest and the most."""
    known = sorted({size for cell in cells if (size := cell.measurement.size)})
    return "–".join(f"{size:,}" for size in dict.fromkeys(known[:1] + known[-1:])) or BLANK


def split_at_code(sentence: str) -> list[str]:
    """Return plain text and `code` in turn. Only characters that no markup obeys count as code."""
    return re.split(r"`([-\w .:=]+)`", sentence)


def p_text(p: float) -> str:
    return "<1e-300" if p < 1e-300 else f"{p:.2g}"
