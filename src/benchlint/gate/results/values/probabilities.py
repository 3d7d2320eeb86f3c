"""Each sample's confidence and squared error, from probabilities that agree with its prediction."""

import numpy as np

from benchlint.core.phrases import show
from benchlint.gate.arrays import Flags, Floats, Integers
from benchlint.gate.results.layouts.labels import Classes
from benchlint.gate.results.layouts.rows import Rows
from benchlint.gate.results.tables.stored import Form
from benchlint.gate.results.tables.table import Table
from benchlint.gate.results.tables.words import Words
from benchlint.gate.results.values.quantities import SLACK

# Enough for a probability that was rounded to two decimals.
_ROUNDING = 0.005
_LIST_HELP = "write plain numbers such as `[0.1, 0.9]`; in Python, call `.tolist()` on the array"
_FROM_ONE_HELP = (
    "a list counts its classes from 0, so subtract 1 from labels and predictions, "
    "or give the probabilities as columns `p_1`, `p_2` and so on"
)


def from_probabilities(
    rows: Rows, classes: Classes | None, gated: Flags
) -> tuple[Floats, Floats | None]:
    """The confidence and the squared error. Both are NaN for a row with no probabilities."""
    table = rows.table
    names, values = _from_columns(rows, gated) if rows.class_columns else _from_lists(rows, gated)
    checked = gated & ~np.isnan(values[:, 0])
    totals, highest = values.sum(axis=1), values.max(axis=1)
    table.refuse_any(
        checked
        & (
            (np.abs(totals - 1) > min(_ROUNDING * len(names), 0.1) + SLACK)
            | (values < 0).any(axis=1)
        ),
        lambda row: (
            f"the class probabilities must be positive and sum to 1, but sum to {totals[row]:.4g}"
        ),
        "give a probability for every class, and no logits",
    )
    if classes is None:
        return np.minimum(highest, 1), None
    checked &= classes.has_prediction
    indexes = {name: index for index, name in enumerate(names)}
    guesses, truths = (_indexes(words, indexes) for words in (classes.predictions, classes.labels))
    every = np.arange(len(table))
    is_contradicted = checked & ((guesses < 0) | (values[every, guesses] < highest - SLACK))
    if is_contradicted.any() and not rows.class_columns:
        from_one = _indexes(
            classes.predictions, {str(index + 1): index for index in range(len(names))}
        )
        if ((from_one >= 0) & (values[every, from_one] >= highest - SLACK))[checked].all():
            message = "the classes are counted from 1, so they do not fit the probabilities"
            raise table.refusal(int(is_contradicted.argmax()), message, _FROM_ONE_HELP)
    _refuse_unknown(table, classes.predictions, checked & (guesses < 0))
    _refuse_unknown(table, classes.labels, checked & classes.has_label & (truths < 0))
    table.refuse_any(
        is_contradicted,
        lambda row: (
            f"the prediction is {show(classes.predictions.at(row))}, but the class "
            f"{show(names[values[row].argmax()])} has the highest probability"
        ),
        "put the probabilities in the order of the classes; if predictions use a threshold of "
        "their own, give the predicted class's probability as `confidence` instead",
    )
    errors = np.einsum("ij,ij->i", values, values) - 2 * values[every, truths] + 1
    return np.minimum(highest, 1), errors


def _indexes(words: Words, indexes: dict[str, int]) -> Integers:
    found: Integers = words.mapped(lambda text: indexes.get(text, -1), int)
    return found


def _refuse_unknown(table: Table, words: Words, faulty: Flags) -> None:
    table.refuse_any(
        faulty,
        lambda row: f"the class {show(words.at(row))} has no probability",
        "give a column `p_CLASS` for every class, or a list and classes that count from 0",
    )


def _from_lists(rows: Rows, gated: Flags) -> tuple[list[str], Floats]:
    table, column = rows.table, rows.columns["probabilities"]
    starts, lengths, items = table.lists(column)
    is_given = gated & (lengths != 0)
    width = max(int(lengths[is_given.argmax()]), 1)
    is_read = is_given & (lengths == width)
    values = np.full((len(table), width), np.nan)
    values[is_read] = items[starts[is_read, None] + np.arange(width)]
    table.refuse_any(
        is_given & np.isnan(values).any(axis=1),
        lambda row: (
            "`probabilities` must be a list with a number for every class, "
            f"but it is {show(table.cell(column, row))}"
        ),
        _LIST_HELP,
    )
    return list(map(str, range(width))), values


def _from_columns(rows: Rows, gated: Flags) -> tuple[list[str], Floats]:
    table, columns = rows.table, list(rows.class_columns.values())
    values, forms = table.numbers_in(columns)
    faulty = (np.isnan(values) | (forms == Form.UNREADABLE)) & (forms != Form.BLANK).any(
        axis=1, keepdims=True
    )

    def fault(row: int) -> str:
        column = columns[faulty[row].argmax()]
        heading, cell = table.headings[column], table.cell(column, row)
        return f"{show(heading)} must be a probability, but it is {show(cell)}"

    table.refuse_any(gated & faulty.any(axis=1), fault, "write a plain number for every class")
    # Their sum shows the scale, so it is never in doubt.
    for account, own in table.files:
        totals = values[own].sum(axis=1)[gated[own]]
        if (totals > 50).sum() > (totals <= 50).sum():
            values[own] /= 100
            account.choices.append("the probabilities as per cent")
    return list(rows.class_columns), values


def refuse_other_confidence(table: Table, stated: Floats, highest: Floats) -> None:
    table.refuse_any(
        np.abs(stated - highest) > 2 * _ROUNDING + SLACK,
        lambda row: (
            f"`confidence` is {stated[row]:.4g}, but the predicted class has the probability "
            f"{highest[row]:.4g}"
        ),
        "make `confidence` the probability of the predicted class, or remove that column",
    )


def refuse_confidence_in_one_class(table: Table, classes: Classes, confidence: Floats) -> None:
    """Refuse a confidence that is P(class 1), which is low just where 0 is predicted."""
    names = {*classes.labels.distinct, *classes.predictions.distinct} - {""}
    if len(names) != 2:
        return
    for name in sorted(names):
        is_chosen = classes.predictions.mapped(name.__eq__)
        own, others = (confidence[rows & ~np.isnan(confidence)] for rows in (is_chosen, ~is_chosen))
        if len(own) and own.min() < 0.5 and own.max() <= (others.min() if len(others) else 0.5):
            (other,) = names - {name}
            raise table.refusal(
                int((is_chosen & (confidence < 0.5)).argmax()),
                f"`confidence` is the probability of the class {show(other)}, not of the "
                f"prediction: it is always lower where the prediction is {show(name)}",
                "give the probability of the predicted class, or a column `p_CLASS` for each class",
            )
