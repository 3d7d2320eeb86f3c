"""Columns of numbers: which are refused, and what a float32 stands for."""

import math
import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchlint.core.phrases import plain, show
from benchlint.gate.arrays import Flags, Floats
from benchlint.gate.evidence import SIZE
from benchlint.gate.results.tables.stored import Form, Numbers
from benchlint.gate.results.tables.table import Table
from benchlint.spec.scores import BRIER, ECE, Score, score_of

_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[,. '’\u00a0\u202f][0-9]{3})+")
_LARGEST = 1e15
# A softmax in single precision can land just above 1.
SLACK = 1e-6
_NUMBER_HELP = "write the number alone, or leave the cell empty if it was not measured"


class Measure(NamedTuple):
    """What a column of numbers may hold."""

    name: str
    low: float
    high: float
    # Ends the sentence "It must be".
    wanted: str
    may_be_per_cent: bool = True
    higher_is_better: bool = True
    # A value above 1 does not show that it is per cent.
    has_no_ceiling: bool = False
    # On a range up to 100, `85%` is 85.
    allows_per_cent_sign: bool = True
    # False for a score that the spec made up.
    is_known: bool = True


_SHARE = "a fraction or a per cent"
CONFIDENCE = Measure("confidence", 0, 100, _SHARE)
MEASURES = {
    ECE.name: Measure(ECE.name, 0, 100, _SHARE, higher_is_better=False),
    BRIER.name: Measure(
        BRIER.name, 0, BRIER.high, "a number from 0 to 2", False, allows_per_cent_sign=False
    ),
}


def measure_of(score: Score) -> Measure:
    """A value past the bad end of a spec's own range is a bad result, and not a fault."""
    name, is_higher = score.name, score.higher_is_better
    is_known = score_of(name) is not None
    if score.has_own_range:
        low, high = (-_LARGEST, score.high) if is_higher else (score.low, _LARGEST)
        wanted = f"a number in the spec's `range`, from {plain(score.low)} to {plain(score.high)}"
        return Measure(name, low, high, wanted, False, is_higher, False, score.high == 100)
    if score.may_pass_high or not (is_known or is_higher):
        return Measure(
            name, 0, _LARGEST, _SHARE, True, is_higher, has_no_ceiling=True, is_known=is_known
        )
    return Measure(name, 0, 100, _SHARE, True, is_higher)


def faults_in(numbers: Numbers, measure: Measure) -> Flags:
    values, forms = numbers
    faulty = (values < measure.low) | (values > measure.high + abs(measure.high) * SLACK)
    if not measure.allows_per_cent_sign:
        faulty |= forms == Form.PER_CENT
    return np.asarray(faulty | (forms == Form.UNREADABLE))


def refuse_faults(table: Table, column: int, faulty: Flags, name: str, wanted: str) -> None:
    table.refuse_any(
        faulty,
        lambda row: f"{show(name)} must be {wanted}, but it is {show(table.cell(column, row))}",
        _NUMBER_HELP,
    )


def large_numbers(table: Table, column: int) -> Numbers:
    """Numbers that may have their thousands marked.

    `10,000` is ten thousand, unless other numbers have a decimal comma. Then `10.000` is.
    """
    values, forms = table.numbers(column)
    with np.errstate(all="ignore"):
        has_more_decimals = (np.abs(values - values.round(3)) > 1e-9).any()
    if has_more_decimals and Form.WITH_COMMA not in forms and Form.UNREADABLE not in forms:
        return Numbers(values, forms)
    words = table.words(column)
    grouped = list(filter(_GROUPED.fullmatch, words.distinct))
    mark = "," if grouped and table.stored.has_decimal_commas() else "."
    sizes = {text: float(re.sub(r"\D", "", text)) for text in grouped if mark not in text}
    whole = words.mapped(lambda text: sizes.get(text, math.nan), float)
    is_whole = ~np.isnan(whole)
    return Numbers(
        np.where(is_whole, whole, values), np.where(is_whole, np.uint8(Form.PLAIN), forms)
    )


def sizes_in(table: Table, column: int, gated: Flags) -> Floats:
    """Each row's number of samples, or NaN."""
    values, forms = large_numbers(table, column)
    is_size = (
        (values >= 1) & (values < _LARGEST) & (values == values.round()) & (forms < Form.PER_CENT)
    )
    is_absent = np.isnan(values) & (forms != Form.UNREADABLE)
    refuse_faults(table, column, gated & ~is_size & ~is_absent, SIZE, "a whole number above 0")
    return values


def weights_in(table: Table, column: int, gated: Flags) -> Floats:
    values, forms = large_numbers(table, column)
    is_weight = (values >= 0) & (values < _LARGEST) & (forms < Form.PER_CENT)
    table.refuse_any(
        gated & ~is_weight,
        lambda row: (
            f"`weight` must be a number from 0 up, but it is {show(table.cell(column, row))}"
        ),
        "give every sample a weight, or remove the column",
    )
    return values


def without_float32_error(values: Floats) -> Floats:
    """Each value that is the float32 of a decimal of up to six digits, as that decimal.

    0.8999999761581421 and 0.89999998 are 0.9. Other values, such as 0.8999999, stay as they are.
    """
    # Dividing by a number that is too small for a float32 could overflow.
    values = np.where(np.abs(values) < 1e-45, 0, values)
    with np.errstate(all="ignore"):
        suspects = np.flatnonzero(_is_near(values.astype(np.float32), values))
        written = values[suspects]
        shift = 10.0 ** np.clip(5 - np.floor(np.log10(np.abs(written))), 0, 20)
        short = np.round(written * shift) / shift
        values[suspects] = np.where(_is_near(short.astype(np.float32), written), short, written)
    return values


def _is_near(singles: NDArray[np.float32], values: Floats) -> Flags:
    """Whether each value is its float32, printed with eight digits or more."""
    return np.abs(singles - values) < 6e-9 * np.abs(values)
