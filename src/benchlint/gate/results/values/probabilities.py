"""Each sample's confidence and squared error, from probabilities that agree with its prediction."""

import numpy as np

from benchlint.core.phrases import show
from benchlint.gate.arrays import Flags, Floats
from benchlint.gate.results.layouts.rows import Rows
from benchlint.gate.results.tables.numbers import Form
from benchlint.gate.results.tables.table import Table
from benchlint.gate.results.tables.words import Words
from benchlint.gate.results.values.kinds import TOLERANCE
from benchlint.gate.results.values.labels import Classes, indexes_in

# Enough for a probability that was rounded to two decimals.
_ROUNDING = 0.005


def read_probabilities(
    rows: Rows, classes: Classes | None, gated: Flags
) -> tuple[Floats, Floats | None]:
    """Return the confidence and the squared error. Both are NaN for a row with no probabilities."""
    table = rows.table
    values = _from_columns(rows, gated) if rows.class_columns else _from_lists(rows, gated)
    names = list(rows.class_columns or map(str, range(values.shape[1])))
    checked, totals, highest = gated & ~np.isnan(values[:, 0]), values.sum(1), values.max(1)
    is_off = np.abs(totals - 1) > min(_ROUNDING * len(names), 0.1) + TOLERANCE
    table.refuse_any(
        checked & (is_off | (values < 0).any(axis=1)),
        lambda row: (
            f"the class probabilities must be positive and sum to 1, but sum to {totals[row]:.4g}"
        ),
        "give a probability for every class, and no logits",
    )
    if classes is None:
        return np.minimum(highest, 1), None
    checked &= classes.has_prediction
    every = np.arange(len(table))

    def contradictions(order: list[str]) -> Flags:
        """Find the predictions that are not the likeliest class, if these are the classes."""
        guesses = indexes_in(order, classes.predictions)
        return np.asarray(
            checked & ((guesses < 0) | (values[every, guesses] < highest - TOLERANCE))
        )

    is_contradicted = contradictions(names)
    from_one = [*names[1:], str(len(names))]
    if is_contradicted.any() and not rows.class_columns and not contradictions(from_one).any():
        raise table.refusal(
            int(is_contradicted.argmax()),
            "the classes are counted from 1, so they do not fit the probabilities",
            "a list counts its classes from 0, so subtract 1 from labels and predictions, "
            "or give the probabilities as columns `p_1`, `p_2` and so on",
        )
    _refuse_unknown(table, names, classes.predictions, checked)
    _refuse_unknown(table, names, classes.labels, checked & classes.has_label)
    table.refuse_any(
        is_contradicted,
        lambda row: (
            f"the prediction is {show(classes.predictions.at(row))}, but the class "
            f"{show(names[values[row].argmax()])} has the highest probability"
        ),
        "put the probabilities in the order of the classes; if predictions use a threshold of "
        "their own, give the predicted class's probability as `confidence` instead",
    )
    of_label = values[every, indexes_in(names, classes.labels)]
    return np.minimum(highest, 1), np.einsum("ij,ij->i", values, values) - 2 * of_label + 1


def _refuse_unknown(table: Table, names: list[str], words: Words, checked: Flags) -> None:
    table.refuse_any(
        checked & (indexes_in(names, words) < 0),
        lambda row: f"the class {show(words.at(row))} has no probability",
        "give a column `p_CLASS` for every class, or a list and classes that count from 0",
    )


def _from_lists(rows: Rows, gated: Flags) -> Floats:
    table, column = rows.table, rows.columns["probabilities"]
    starts, lengths, items = table.lists(column)
    is_given = gated & (lengths != 0)
    width = max(int(lengths[is_given.argmax()]), 1)
    is_read = is_given & (lengths == width)
    values = np.full((len(table), width), np.nan)
    values[is_read] = items[starts[is_read, None] + np.arange(width)]
    table.refuse_cells(
        column,
        is_given & np.isnan(values).any(axis=1),
        "`probabilities` must be a list with a number for every class",
        "write plain numbers such as `[0.1, 0.9]`; in Python, call `.tolist()` on the array",
    )
    return values


def _from_columns(rows: Rows, gated: Flags) -> Floats:
    table, columns = rows.table, list(rows.class_columns.values())
    values, forms = table.numbers_in(columns)
    faulty = gated & np.isnan(values).any(axis=1) & (forms != Form.BLANK).any(axis=1)
    if faulty.any():
        column = columns[np.isnan(values[faulty.argmax()]).argmax()]
        rule = f"{show(table.headings[column])} must be a probability"
        table.refuse_cells(column, faulty, rule, "write a plain number for every class")
    # Their sum shows the scale, so it is never in doubt.
    for log, own in table.files:
        totals = values[own].sum(axis=1)[gated[own]]
        if (totals > 50).sum() > (totals <= 50).sum():
            values[own] /= 100
            log.choices.append("the probabilities as per cent")
    return values


def checked_confidence(
    table: Table, stated: Floats, highest: Floats | None, classes: Classes | None
) -> Floats:
    """Check a column `confidence` against the `highest` probabilities, which fill its gaps."""
    if highest is None:
        if classes:
            _refuse_confidence_in_one_class(table, classes, stated)
        return stated
    table.refuse_any(
        np.abs(stated - highest) > 2 * _ROUNDING + TOLERANCE,
        lambda row: (
            f"`confidence` is {stated[row]:.4g}, but the predicted class has the probability "
            f"{highest[row]:.4g}"
        ),
        "make `confidence` the probability of the predicted class, or remove that column",
    )
    return np.where(np.isnan(stated), highest, stated)


def _refuse_confidence_in_one_class(table: Table, classes: Classes, confidence: Floats) -> None:
    """Refuse a confidence that is P(class 1), which is low just where 0 is predicted."""
    names = sorted({*classes.labels.distinct, *classes.predictions.distinct} - {""})
    if len(names) != 2:
        return
    for name, other in names, names[::-1]:
        is_chosen = classes.predictions.mapped(name.__eq__)
        own, others = (confidence[rows & ~np.isnan(confidence)] for rows in (is_chosen, ~is_chosen))
        if len(own) and own.min() < 0.5 and own.max() <= (others.min() if len(others) else 0.5):
            raise table.refusal(
                int((is_chosen & (confidence < 0.5)).argmax()),
                f"`confidence` is the probability of the class {show(other)}, not of the "
                f"prediction: it is always lower where the prediction is {show(name)}",
                "give the probability of the predicted class, or a column `p_CLASS` for each class",
            )
