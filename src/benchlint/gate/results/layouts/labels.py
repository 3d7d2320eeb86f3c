"""Which samples are right, by their labels and predictions."""

import re
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from benchlint.gate.arrays import Flags, Floats
from benchlint.gate.results.tables.table import Table, without_per_cent
from benchlint.gate.results.tables.words import NO_VALUE, Words

_WHOLE = re.compile(r"([-+]?[0-9]+)[.,]0+")
_OF_A_CLASS = re.compile(r"(?i)p(?:rob(?:a|s|ability)?)?(?:[_ :.](.+)|([0-9]+))")
_TRUTHS = {"true": "1", "false": "0"}
_NO_LABEL = re.compile(
    r"(?i)|[-+]?nan|n[/.]?a\.?|nat|null|none|nil|undefined|missing|unlabell?ed|no[ _]?label|\\N"
    r"|(?:pd|np|numpy)\.na[nt]?|np\.float[0-9]+\(nan\)|tensor\(nan\)|#[a-z/0]+[!?]?|<(?:na|nil|null|none)>"
    r"|[-–—?.]+|\[\]|\{\}|''|\"\"|-1|-100"
)
# `NA` is North America or Namibia among codes like these, of which some have two letters.
_CODE = re.compile(r"[A-Z]{2,5}")


def identity(text: str) -> str:
    """`3.0` is `3`, and `True` is `1`. Letter case counts, since `a` and `A` may be two classes."""
    if text.isdigit():
        return text
    whole = _WHOLE.fullmatch(text)
    return whole[1] if whole else _TRUTHS.get(text.lower(), text)


def class_columns(table: Table, label: int, prediction: int) -> dict[str, int]:
    """Each class → its column, such as `p_cat` or `prob3`. `p_value` alone is no such column."""
    matches = enumerate(map(_OF_A_CLASS.fullmatch, map(without_per_cent, table.headings)))
    named = {identity(match[1] or match[2]): at for at, match in matches if match}
    if len(named) < 2:
        return {}
    seen = {identity(text) for at in (label, prediction) for text in table.words(at).distinct}
    return named if named.keys() & seen or "0" in named else {}


def _classes_among(labels: Collection[str]) -> set[str]:
    """The labels that are not a way to write "no label". The rest settle the doubtful ones."""
    real = {text for text in labels if not _NO_LABEL.fullmatch(text)}
    others = set(real)
    # Withheld labels are -1, but so is one of the two classes -1 and 1, or a step of -2 to 2.
    if others and (others <= {"1", "+1"} or "-2" in others):
        real.add("-1")
    if all(map(_CODE.fullmatch, others)) and any(len(text) == 2 for text in others - {"NO", "OK"}):
        real.add("NA")
    # Programs write `None` or `null`. It is people who write `none`, `mild` and `severe`.
    if others and all(text[0].islower() for text in others):
        real.add("none")
    return real


class Classes(NamedTuple):
    labels: Words
    predictions: Words
    has_label: Flags
    has_prediction: Flags

    @classmethod
    def of(cls, labels: Words, predictions: Words, named: Collection[str]) -> "Classes":
        """`named` are known to be classes, whatever they look like."""
        labels, predictions = labels.rewritten(identity), predictions.rewritten(identity)
        real = {*named, *_classes_among(labels.distinct)}
        has_prediction = predictions.mapped(lambda text: text in real or text not in NO_VALUE)
        return cls(labels, predictions, labels.mapped(real.__contains__), has_prediction)

    def doubtful_labels(self) -> list[str]:
        """The texts that were taken for a missing label, but could be the name of a class."""
        return sorted(filter(None, self.labels.taking(~self.has_label).distinct))

    def outcomes(self) -> Floats:
        """1 or 0, and NaN for a sample that lacks a label or a prediction."""
        codes = {text: code for code, text in enumerate(self.labels.distinct)}
        guesses = self.predictions.mapped(lambda text: codes.get(text, -1), np.int32)
        outcomes: Floats = (guesses == self.labels.codes).astype(float)
        outcomes[~(self.has_label & self.has_prediction)] = np.nan
        return outcomes
