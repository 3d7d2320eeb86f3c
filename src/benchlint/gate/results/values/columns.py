"""Columns of metrics, sizes and weights: what each may hold, and how it is read."""

import re

import numpy as np

from benchlint.core.phrases import show
from benchlint.gate.arrays import Flags, Floats
from benchlint.gate.results.layouts.rows import Rows
from benchlint.gate.results.tables.numbers import (
    Form,
    Numbers,
    says_per_cent,
    without_float32_error,
)
from benchlint.gate.results.tables.table import Table
from benchlint.gate.results.values.kinds import LARGEST, ValueKind
from benchlint.gate.results.values.scales import Unscaled

_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[,. '’\u00a0\u202f][0-9]{3})+")
_NUMBER_HELP = "write the number alone, or leave the cell empty if it was not measured"


def read_metric(
    rows: Rows, name: str, kind: ValueKind, gated: Flags, counted: Flags, unscaled: list[Unscaled]
) -> Numbers:
    """Read a column, whose values become fractions once the scales of `unscaled` are settled.

    A bad value in a `gated` row is refused. The good values of `counted` rows show the scale.
    """
    table, column = rows.table, rows.columns[name]
    numbers = table.numbers(column) if kind.may_be_per_cent else _large_numbers(table, column)
    values, forms = numbers
    if name == "value":
        numbers.mark_per_cent(rows.keys["metric"].mapped(says_per_cent))
    faulty = kind.faults_in(numbers)
    if not rows.is_per_sample:
        faulty |= forms == Form.TRUE_OR_FALSE
    rule = f"{show(kind.name)} must be {kind.wanted}"
    table.refuse_cells(column, faulty & gated, rule, _NUMBER_HELP)
    if not kind.may_be_per_cent:
        return Numbers(without_float32_error(values), forms)
    counted, models = counted & ~faulty & ~np.isnan(values), rows.keys.get("model")
    for log, own in table.files:
        written = values[own][counted[own]]
        is_right_or_wrong = rows.is_per_sample and ((written == 0) | (written == 1)).all()
        if len(written) and not (is_right_or_wrong and Form.PER_CENT not in forms[own]):
            part = Numbers(values[own], forms[own]), counted[own], gated[own]
            own_models = models and models.within(own)
            unscaled.append(Unscaled(log, kind, *part, own_models, rows.is_per_sample))
    return numbers


def read_sizes(table: Table, column: int, gated: Flags) -> Floats:
    """Return each row's number of samples, or NaN."""
    values, forms = _large_numbers(table, column)
    is_whole = (values == values.round()) & (forms < Form.PER_CENT)
    is_absent = np.isnan(values) & (forms != Form.UNREADABLE)
    is_sound = is_absent | (is_whole & (values >= 1) & (values < LARGEST))
    rule = "`n` must be a whole number above 0"
    table.refuse_cells(column, gated & ~is_sound, rule, _NUMBER_HELP)
    return values


def read_weights(table: Table, column: int, gated: Flags) -> Floats:
    values, forms = _large_numbers(table, column)
    is_sound = (values >= 0) & (values < LARGEST) & (forms < Form.PER_CENT)
    help = "give every sample a weight, or remove the column"
    table.refuse_cells(column, gated & ~is_sound, "`weight` must be a number from 0 up", help)
    return values


def _large_numbers(table: Table, column: int) -> Numbers:
    """Read numbers that may have their thousands marked.

    `10,000` is ten thousand, unless other numbers have a decimal comma. Then `10.000` is.
    """
    values, forms = numbers = table.numbers(column)
    with np.errstate(all="ignore"):
        has_more_decimals = (np.abs(values - values.round(3)) > 1e-9).any()
    if has_more_decimals and Form.WITH_COMMA not in forms and Form.UNREADABLE not in forms:
        return numbers
    words = table.words(column)
    grouped = list(filter(_GROUPED.fullmatch, words.distinct))
    mark = "," if grouped and table.stored.has_decimal_commas() else "."
    sizes = {text: float(re.sub(r"\D", "", text)) for text in grouped if mark not in text}
    whole = words.mapped(lambda text: sizes.get(text, np.nan), float)
    is_whole = ~np.isnan(whole)
    values[is_whole], forms[is_whole] = whole[is_whole], Form.PLAIN
    return numbers
