"""A column of one metric, checked and handed to the scales."""

import numpy as np

from benchlint.gate.arrays import Flags
from benchlint.gate.results.layouts.rows import Rows
from benchlint.gate.results.tables.stored import Form, Numbers
from benchlint.gate.results.tables.words import Words
from benchlint.gate.results.values.quantities import (
    Measure,
    faults_in,
    large_numbers,
    refuse_faults,
    without_float32_error,
)
from benchlint.gate.results.values.scales import Scales, Written


def read_metric(
    rows: Rows,
    column: int,
    measure: Measure,
    scales: Scales,
    gated: Flags,
    counted: Flags,
    signed: Flags | bool = False,
) -> Numbers:
    """The column's numbers, which become fractions when `scales` is settled.

    Rows that are `gated` must be sound. Those that are `counted` show the scale if they are.
    Those that are `signed` have a `%` elsewhere, such as in the name of their metric.
    """
    table = rows.table
    numbers = table.numbers(column) if measure.may_be_per_cent else large_numbers(table, column)
    values, forms = numbers
    forms[signed & (forms < Form.PER_CENT)] = Form.PER_CENT
    faulty = faults_in(numbers, measure)
    if not rows.is_per_sample:
        faulty |= forms == Form.TRUE_OR_FALSE
    refuse_faults(table, column, faulty & gated, measure.name, measure.wanted)
    if not measure.may_be_per_cent:
        return Numbers(without_float32_error(values), forms)
    counted = (counted | gated) & ~faulty & ~np.isnan(values)
    models = rows.keys.get("model")
    for account, own in table.files:
        written = values[own][counted[own]]
        is_right_or_wrong = rows.is_per_sample and ((written == 0) | (written == 1)).all()
        if len(written) and not (is_right_or_wrong and Form.PER_CENT not in forms[own]):
            own_models = models and Words(models.distinct, models.codes[own])
            part = Numbers(values[own], forms[own])
            scales.add(
                Written(
                    account, measure, part, counted[own], gated[own], own_models, rows.is_per_sample
                )
            )
    return numbers
