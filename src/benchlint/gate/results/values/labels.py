"""Which samples are right, by their labels and predictions or by a column `correct`."""

import re
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from benchlint.core.phrases import plain, show
from benchlint.gate.arrays import Flags, Floats, Integers
from benchlint.gate.results.layouts.rows import Rows
from benchlint.gate.results.tables.words import NO_VALUE, Words, canonical_id

_NO_LABEL = re.compile(
    r"(?i)|[-+]?nan|n[/.]?a\.?|nat|null|none|nil|undefined|missing|unlabell?ed|no[ _]?label|\\N"
    r"|(?:pd|np|numpy)\.na[nt]?|np\.float[0-9]+\(nan\)|tensor\(nan\)|#[a-z/0]+[!?]?|<(?:na|nil|null|none)>"
    r"|[-–—?.]+|\[\]|\{\}|''|\"\"|-1|-100"
)
# `NA` is North America or Namibia among codes like these, of which some have two letters.
_CODE = re.compile(r"[A-Z]{2,5}")
# What a column `correct` may hold → the outcome.
_CORRECT = {
    **dict.fromkeys(("1", "yes", "t", "y"), 1.0),
    **dict.fromkeys(("0", "no", "f", "n"), 0.0),
    **dict.fromkeys(("none", *map(str.casefold, NO_VALUE)), np.nan),
}


class Classes(NamedTuple):
    labels: Words
    # The labels again, if there are no predictions.
    predictions: Words
    has_label: Flags
    has_prediction: Flags

    def outcomes(self) -> Floats:
        """Return 1 or 0, and NaN for a sample that lacks a label or a prediction."""
        guesses = indexes_in(self.labels.distinct, self.predictions)
        outcomes: Floats = (guesses == self.labels.codes).astype(float)
        outcomes[~(self.has_label & self.has_prediction)] = np.nan
        return outcomes


def indexes_in(names: Collection[str], words: Words) -> Integers:
    """Return the index of each row's class among `names`, or -1."""
    indexes = {name: index for index, name in enumerate(names)}
    return words.mapped(lambda text: indexes.get(text, -1), np.int32)


def read_classes(rows: Rows, named: Collection[str]) -> Classes:
    labels = predictions = rows.words("label").rewritten(canonical_id)
    if "prediction" in rows.columns:
        predictions = rows.words("prediction").rewritten(canonical_id)
    real = {*named, *rows.class_columns, *_classes_among(labels.distinct)}
    for text in sorted(set(labels.distinct) - real - {""}):
        help = f"if it is a class, give `--set class={plain(text)}`"
        rows.table.note(f"{show(text)} as no label ({help})")
    has_prediction = predictions.mapped(lambda text: text in real or text not in NO_VALUE)
    return Classes(labels, predictions, labels.mapped(real.__contains__), has_prediction)


def _classes_among(labels: Collection[str]) -> set[str]:
    """Return the labels that are classes. `-1`, `NA` and `none` are judged by the other labels."""
    sure = {text for text in labels if not _NO_LABEL.fullmatch(text)}
    real = set(sure)
    # Withheld labels are -1, but so is one of the two classes -1 and 1, or a step of -2 to 2.
    if sure and (sure <= {"1", "+1"} or "-2" in sure):
        real.add("-1")
    if all(map(_CODE.fullmatch, sure)) and any(len(text) == 2 for text in sure - {"NO", "OK"}):
        real.add("NA")
    # Programs write `None` or `null`. It is people who write `none`, `mild` and `severe`.
    if sure and all(text[0].islower() for text in sure):
        real.add("none")
    return real


def read_right_or_wrong(rows: Rows, classes: Classes | None, gated: Flags) -> Floats:
    """Return the outcomes. Where there are both, `correct` must agree with the predictions."""
    if classes and "correct" not in rows.outcome:
        return classes.outcomes()
    table, column, words = rows.table, rows.columns["correct"], rows.words("correct")
    stated = words.mapped(lambda text: _CORRECT.get(canonical_id(text).casefold(), -1), float)
    help = "give one row for each sample, or give the cell's score in a column `score`"
    table.refuse_cells(column, gated & (stated < 0), "`correct` must be true or false", help)
    if classes and "prediction" in rows.outcome:
        table.refuse_any(
            gated & (np.abs(stated - classes.outcomes()) == 1),
            lambda row: f"`correct` is {show(words.at(row))}, which contradicts the prediction",
            f"to go by that column, write `--column correct={table.headings[column]}`; "
            "otherwise remove it",
        )
    return stated
