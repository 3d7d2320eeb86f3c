"""What the gate concludes."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from benchlint.core.values import grouped
from benchlint.gate.evidence import Evidence, Measurement, Slot
from benchlint.gate.statistics.statistic import Fall, Statistic, mean_of
from benchlint.spec.protocol import CLEAN, Limit, Protocol, action_of
from benchlint.spec.scores import ACC_ROBUST, BRIER, DROP_REL, ECE, REGRESSION, Metric
from benchlint.spec.shifts import Shift

Verdict = Literal["pass", "undecided", "block"]
BEST_TO_WORST: tuple[Verdict, ...] = ("pass", "undecided", "block")
# The metrics of a cell that do not involve a reference model.
CELL_METRICS = (ACC_ROBUST, DROP_REL, ECE, BRIER)


def worst_of(verdicts: Iterable[Verdict]) -> Verdict:
    """Return the most severe verdict. With nothing to judge, that is `undecided`."""
    return max(verdicts, key=BEST_TO_WORST.index, default="undecided")


class Gap(NamedTuple):
    """Something that keeps a verdict undecided."""

    # These two are the same in every cell with this kind of gap.
    cause: str
    help: str
    # The numbers or names in this cell.
    detail: str = ""

    def within(self, whose: str) -> "Gap":
        return self._replace(cause=f"in {whose}, {self.cause}")

    def __str__(self) -> str:
        return f"{self.cause} ({self.detail})" if self.detail else self.cause


class Check(NamedTuple):
    """One limit, applied to a cell or to a mean."""

    limit: Limit
    # With evidence missing, the check fails only if its `at_best` does.
    statistic: Statistic
    # One end of the interval meets the limit, and the other does not.
    straddles: bool
    has_failed: bool
    # Why `decide_by: interval` cannot decide it.
    doubt: Gap | None

    @property
    def verdict(self) -> Verdict:
        if self.has_failed and self.limit.blocks:
            return "block"
        return "undecided" if self.doubt or self.statistic.value is None else "pass"


@dataclass
class Cell:
    """One model at one strength of one shift, in one split and with one seed."""

    shift: Shift
    slot: Slot
    # As the spec writes it. None where an axis has no results to take its buckets from.
    severity: Any
    limits: list[Limit]
    # Empty if there are no results.
    measurement: Measurement
    # The baseline, on all of its samples.
    clean: Measurement | None = None
    # The baseline was measured on this cell's split, and is not borrowed from another.
    has_own_clean: bool = False
    # The baseline's samples or, if `--baseline` does not say, those of the clean rows.
    clean_size: int | None = None
    # The reference model's cell, which has gaps but is not judged. None without `--reference`.
    reference: "Cell | None" = None
    # The other ε of an attack's sweep. The smaller ones have this cell's limits.
    sweep: list["Cell"] = field(default_factory=list)

    # Each is named as its metric is.
    acc_robust: Statistic = field(default_factory=lambda: Statistic(ACC_ROBUST))
    ece: Statistic = field(default_factory=lambda: Statistic(ECE))
    brier: Statistic = field(default_factory=lambda: Statistic(BRIER))
    drop_rel: Fall = field(default_factory=lambda: Fall(DROP_REL))
    regression: Fall = field(default_factory=lambda: Fall(REGRESSION))

    checks: list[Check] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    # Limits that a smaller ε breaks.
    sweep_failures: list[tuple["Cell", Check]] = field(default_factory=list)
    # Significantly worse than the reference, with no `regression_max` to allow it.
    has_regressed: bool = False
    # True if its own checks decide the model's verdict. False if those of a mean do.
    counts_alone: bool = True
    # The verdict of this cell alone, whatever the aggregate.
    verdict: Verdict = "undecided"
    # What it does to the model's verdict. Under a mean, one cell may be past a limit and not block.
    effect: Verdict = "undecided"

    @property
    def is_clean(self) -> bool:
        return self.slot.shift == CLEAN

    @property
    def can_block(self) -> bool:
        return action_of(self.limits) == "block"

    @property
    def failures(self) -> list[Check]:
        return [check for check in self.checks if check.has_failed]

    @property
    def checks_with_sweep(self) -> list[Check]:
        return self.checks + [check for _, check in self.sweep_failures]

    @property
    def has_failed(self) -> bool:
        return bool(self.failures or self.sweep_failures or self.has_regressed)

    @property
    def is_worse(self) -> bool:
        """Whether it scores below the reference, by however little."""
        return (self.regression.value or 0) > 0

    @property
    def doubts(self) -> list[Gap]:
        return [check.doubt for check in self.checks if check.doubt]

    @property
    def gaps_that_count(self) -> list[Gap]:
        """Its gaps, and also its doubts unless the limits apply to a mean."""
        return self.gaps + self.doubts if self.counts_alone else self.gaps

    @property
    def statistics(self) -> list[Statistic]:
        return [getattr(self, metric.name) for metric in CELL_METRICS]

    def statistic(self, metric: Metric) -> Statistic:
        statistic: Statistic = getattr(self, metric.name)
        return statistic

    def limit_on(self, metric: Metric) -> Limit | None:
        return next((limit for limit in self.limits if limit.metric is metric), None)

    def regression_rank(self) -> tuple[bool, Fraction | None]:
        """Rank it by whether its fall from the reference fails, and then by how far it fell."""
        if not self.is_worse:
            return False, Fraction(0)
        is_past_limit = any(check.statistic is self.regression for check in self.failures)
        return self.has_regressed or is_past_limit, self.regression.value


class Mean(NamedTuple):
    """A limit applied to the mean of the cells that share it."""

    # None for all shifts together.
    shift: str | None
    cells: list[Cell]
    check: Check


class Curve(NamedTuple):
    # In the order of their strengths, all with one split and seed.
    points: list[Cell]
    # Where each lies on the axis.
    positions: list[float]
    area: Statistic


class ModelDecision(NamedTuple):
    name: str | None
    verdict: Verdict
    # None if there is no baseline, or if splits or seeds have different ones.
    clean_score: Fraction | None
    cells: list[Cell]
    # The baselines, each compared with the reference's. Empty without `--reference`.
    clean_cells: list[Cell]
    # Empty if the aggregate is the worst cell.
    means: list[Mean]
    curves: list[Curve]
    # Every reason why it, or a cell that counts, is undecided.
    gaps: list[Gap]

    @property
    def all_cells(self) -> list[Cell]:
        return self.clean_cells + self.cells

    @property
    def checks(self) -> list[Check]:
        of_cells = [check for cell in self.all_cells for check in cell.checks]
        return of_cells + [mean.check for mean in self.means]


class SpecInfo(NamedTuple):
    """What a report says about the spec itself."""

    name: str
    # Of the file's bytes.
    sha256: str | None = None
    task: str | None = None
    warnings: int = 0


class Decision(NamedTuple):
    verdict: Verdict
    models: list[ModelDecision]
    protocol: Protocol
    evidence: Evidence
    spec: SpecInfo

    @property
    def help_by_cause(self) -> dict[str, str]:
        """Each cause of an undecided verdict → what to do about it."""
        return {gap.cause: gap.help for model in self.models for gap in model.gaps}

    @property
    def cells(self) -> list[Cell]:
        return [cell for model in self.models for cell in model.cells]

    def worse_cells(self) -> list[tuple[ModelDecision, Cell]]:
        """List the cells that score below the reference. Those where that fails come first."""
        worse = [(each, cell) for each in self.models for cell in each.all_cells if cell.is_worse]
        return sorted(worse, key=lambda pair: pair[1].regression_rank(), reverse=True)


def mean_value(cells: Iterable[Cell], metric: Metric) -> Fraction | None:
    return mean_of([cell.statistic(metric).value for cell in cells])


def by_shift(cells: Iterable[Cell]) -> dict[str, list[Cell]]:
    return grouped((cell.shift.name, cell) for cell in cells)
