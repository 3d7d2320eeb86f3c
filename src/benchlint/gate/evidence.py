"""What was measured, whichever files and layout it came in.

Every score here is already in terms of `acc_robust`: higher is better, and 1 is perfect.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from benchlint.core.values import exact
from benchlint.gate.arrays import Flags, Floats, Integers
from benchlint.gate.calibration import Calibration
from benchlint.spec.protocol import CLEAN
from benchlint.spec.scores import ACC_ROBUST, BRIER, ECE

# The key of `Measurement.values` for the number of samples.
SIZE = "n"


class Samples(NamedTuple):
    """One array for each thing known about a cell's samples. None is a column that is absent."""

    # Sorted and distinct. Equal numbers are the same sample in any file, the reference's too.
    # None unless every sample has an id.
    ids: Integers | None
    # 1 or 0 for right or wrong, and otherwise any number. NaN is a sample with no outcome.
    outcomes: Floats
    weights: Floats | None = None
    confidence: Floats | None = None
    # Summed over all classes.
    squared_errors: Floats | None = None

    @property
    def uneven_weights(self) -> Floats | None:
        """The weights, or None if every sample counts the same."""
        return None if self.weights is None or np.ptp(self.weights) == 0 else self.weights

    def taking(self, rows: Integers | Flags | slice) -> "Samples":
        return Samples._make(None if column is None else column[rows] for column in self)

    def mean(self) -> Fraction | None:
        """Return the mean outcome, with any weights. None if they are all 0."""
        if self.weights is not None and not self.weights.any():
            return None
        mean = float(np.average(self.outcomes, weights=self.weights))
        # A sum of floats is a little off, by an amount that depends on their order.
        simple = Fraction(mean).limit_denominator(max(len(self.outcomes), 1_000_000))
        return simple if abs(simple - mean) < 1e-14 else Fraction(f"{mean:.12g}")


@dataclass
class Measurement:
    """One model on one cell. For an ensemble of attacks, it is the worst case."""

    # `acc_robust`, `ece`, `brier` or `n` → its value. None is a NaN.
    values: dict[str, Fraction | None] = field(default_factory=dict)
    samples: Samples | None = None
    # `ece` or `brier` → the samples behind it. In an ensemble, two attacks may have given them.
    calibrations: dict[str, Calibration] = field(default_factory=dict)
    brier_basis: str | None = None
    # Samples with no label, prediction or score. If there are any, `acc_robust` is None, and
    # `at_best` is what it would be if they were all perfect.
    unscored: int = 0
    at_best: Fraction | None = None
    # Attacks of the ensemble with no rows. `acc_robust` can then only be too high.
    missing_attacks: tuple[str, ...] = ()
    # Samples that some attack of the ensemble left out, and that no other attack had broken.
    # `acc_robust` can then only be too high.
    partly_attacked: int = 0
    # A bucket that was cut from the clean rows. Compare it with the whole baseline, because on
    # its own ids the two are the same.
    is_slice_of_clean: bool = False

    @classmethod
    def of(cls, samples: Samples, bins: int) -> "Measurement":
        """Work out the metrics of some samples."""
        outcomes, confidence, errors = samples.outcomes, samples.confidence, samples.squared_errors
        values: dict[str, Fraction | None] = {SIZE: Fraction(len(outcomes))}
        found = cls(values, samples, unscored=int(np.isnan(outcomes).sum()))
        values[ACC_ROBUST.name] = None if found.unscored else samples.mean()
        if found.unscored:
            found.at_best = samples._replace(outcomes=np.nan_to_num(outcomes, nan=1)).mean()
        if confidence is None or np.isnan(confidence).all():
            found.samples = samples._replace(confidence=None, squared_errors=None)
        elif np.isnan(confidence).any() or not ((outcomes == 0) | (outcomes == 1)).all():
            values[ECE.name] = None
        else:
            found.brier_basis = "class probabilities"
            if errors is None or np.isnan(errors).any():
                errors, found.brier_basis = (outcomes - confidence) ** 2, "the top label"
            calibration = Calibration.of(
                outcomes == 1, confidence, errors, samples.uneven_weights, bins
            )
            found.calibrations = {ECE.name: calibration, BRIER.name: calibration}
            values[ECE.name] = exact(round(calibration.ece, 12))
            values[BRIER.name] = exact(round(calibration.brier, 12))
        return found

    @property
    def acc_robust(self) -> Fraction | None:
        return self.values.get(ACC_ROBUST.name)

    @property
    def best_possible(self) -> Fraction:
        """The score or, if that is not known, the highest that it could be."""
        return next(
            each for each in (self.acc_robust, self.at_best, Fraction(1)) if each is not None
        )

    @property
    def size(self) -> int | None:
        size = self.values.get(SIZE)
        return int(size) if size else None

    @property
    def has_ids(self) -> bool:
        return self.samples is not None and self.samples.ids is not None


class Slot(NamedTuple):
    """Where a measurement belongs. Clean rows have the shift `CLEAN` and no strength."""

    shift: str
    strength: Hashable
    # In lower case. None if the file has no splits.
    split: str | None = None
    # From a column `seed` or `run`. None if the file has neither.
    seed: str | None = None


@dataclass
class ModelEvidence:
    name: str | None
    measurements: dict[Slot, Measurement] = field(default_factory=dict)
    # From `--baseline`. These take the place of the clean rows.
    given_clean: dict[Slot, Measurement] = field(default_factory=dict)

    @cached_property
    def clean(self) -> dict[Slot, Measurement]:
        """The clean rows among the results."""
        return {slot: each for slot, each in self.measurements.items() if slot.shift == CLEAN}


class Ungated(NamedTuple):
    """Rows that decide nothing."""

    file: str
    what: str
    # Where the first of the rows is.
    place: str
    rows: int
    # False for rows that the spec knows but sets no limit on, such as latency.
    is_undeclared: bool = True


class Scale(NamedTuple):
    file: str
    metric: str
    # The evidence that the values are per cent. None if they are fractions.
    sign: str | None


class Input(NamedTuple):
    """One file or table, and how it was read."""

    name: str
    # Of the bytes as given. None for a table in memory.
    sha256: str | None
    # A whole sentence that does not repeat the name. It says which values are per cent.
    how_read: str
    unread_columns: tuple[str, ...]


# A shift → the strengths that any model has results for, as first written.
Strengths = dict[str, dict[Hashable, str]]


class Evidence(NamedTuple):
    models: list[ModelEvidence]
    ungated: list[Ungated]
    scales: list[Scale]
    strengths: Strengths
    # From `--reference`. It is never among `models`.
    reference: ModelEvidence | None = None
    inputs: tuple[Input, ...] = ()
