"""What the values of each metric may be."""

from typing import NamedTuple

import numpy as np

from benchlint.core.phrases import plain
from benchlint.gate.arrays import Flags
from benchlint.gate.results.tables.numbers import Form, Numbers
from benchlint.spec.scores import BRIER, ECE, Score

LARGEST = 1e15
# A softmax in single precision can land just above 1.
TOLERANCE = 1e-6


class ValueKind(NamedTuple):
    name: str
    higher_is_better: bool | None
    low: float = 0
    high: float = 100
    # Ends the sentence "It must be".
    wanted: str = "a fraction or a per cent"
    may_be_per_cent: bool = True
    # On a range up to 100, `85%` is 85.
    allows_per_cent_sign: bool = True
    # False for a score that the spec defines itself.
    is_known: bool = True

    @property
    def has_no_ceiling(self) -> bool:
        """Whether a fraction may pass 1, so that such a value does not show a per cent."""
        return self.high == LARGEST

    def faults_in(self, numbers: Numbers) -> Flags:
        values, forms = numbers
        faulty = (values < self.low) | (values > self.high + abs(self.high) * TOLERANCE)
        if not self.allows_per_cent_sign:
            faulty |= forms == Form.PER_CENT
        return np.asarray(faulty | (forms == Form.UNREADABLE))


CONFIDENCE = ValueKind("confidence", higher_is_better=True)
KINDS = {
    ECE.name: ValueKind(ECE.name, ECE.higher_is_better),
    BRIER.name: ValueKind(
        *(BRIER.name, BRIER.higher_is_better, BRIER.low, BRIER.high),
        f"a number from {BRIER.low} to {BRIER.high}",
        may_be_per_cent=False,
        allows_per_cent_sign=False,
    ),
}


def kind_of(score: Score) -> ValueKind:
    name, is_higher = score.name, score.higher_is_better
    if score.has_own_range:
        # A value past the bad end of the range is a bad result, and not a fault.
        low, high = (-LARGEST, score.high) if is_higher else (score.low, LARGEST)
        allows_sign = score.high == 100
        wanted = f"a number in the spec's `range`, from {plain(score.low)} to {plain(score.high)}"
        return ValueKind(
            name, is_higher, low, high, wanted, False, allows_per_cent_sign=allows_sign
        )
    if score.may_pass_high or not (score.is_known or is_higher):
        return ValueKind(name, is_higher, high=LARGEST, is_known=score.is_known)
    return ValueKind(name, is_higher)
