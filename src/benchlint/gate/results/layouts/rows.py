"""The one form that every layout is turned into, and which of a table's columns it reads."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from benchlint.core.phrases import show
from benchlint.gate.arrays import Integers
from benchlint.gate.results.layouts.glossary import LABELS, METRICS, SCORE, Glossary
from benchlint.gate.results.tables.numbers import without_per_cent
from benchlint.gate.results.tables.table import Table
from benchlint.gate.results.tables.words import Words, canonical_id
from benchlint.spec.scores import BRIER, ECE

# Columns that only a table with a row for each sample has.
RIGHT_OR_WRONG = {*LABELS, "correct"}

_OF_A_CLASS = re.compile(r"(?i)p(?:rob(?:a|s|ability)?)?(?:[_ :.](.+)|([0-9]+))")


class Rows(NamedTuple):
    """A table, and what its columns hold.

    Once it has an `outcome`, each row is one model's result on one cell, or on one sample of it.
    """

    table: Table
    glossary: Glossary
    # One of `KEYS` → each row's text. `n` is here too if `--set` gives it.
    keys: dict[str, Words]
    # Our name → the column of the table, for each other column.
    columns: dict[str, int]
    # From `--set`, for the keys that nothing else states.
    defaults: Mapping[str, str]
    # The columns of the table that gave keys, or that `--where` read.
    key_columns: set[int]
    # The columns that say how well the model did, such as `label` and `prediction`.
    outcome: tuple[str, ...] = ()
    # A class → the column that holds its probability.
    class_columns: Mapping[str, int] = {}

    @property
    def present(self) -> set[str]:
        return {*self.keys, *self.columns}

    @property
    def is_per_sample(self) -> bool:
        return "sample_id" in self.columns or not RIGHT_OR_WRONG.isdisjoint(self.outcome)

    def words(self, name: str) -> Words:
        return self.table.words(self.columns[name])

    def columns_among(self, *names: str) -> dict[str, int]:
        return {name: self.columns[name] for name in names if name in self.columns}

    def taking(self, rows: Integers) -> "Rows":
        keys = {key: words.taking(rows) for key, words in self.keys.items()}
        return self._replace(table=self.table.taking(rows), keys=keys)

    def with_key(self, key: str, texts: Words | str) -> "Rows":
        """Add or replace a key. A single text serves every row."""
        words = Words.constant(texts, len(self.table)) if isinstance(texts, str) else texts
        return self._replace(keys=self.keys | {key: words})

    def with_defaults(self) -> "Rows":
        rows = self
        for key, value in self.defaults.items():
            if key not in self.keys:
                rows = rows.with_key(key, value)
                self.table.note(f"`{key}` as {show(value)}")
        return rows


def outcome_of(rows: Rows) -> tuple[str, ...]:
    """Return the columns that say how well the model did. Empty if there are none."""
    present = {*rows.present, *rows.defaults}
    measured, given = rows.glossary.score, rows.glossary.given

    def if_present(*names: str) -> tuple[str, ...]:
        return names if present.issuperset(names) else ()

    score = if_present(SCORE) + if_present("value", "metric")[:1]
    labels, correct = if_present(*LABELS), if_present("correct")
    if not measured.is_right_or_wrong and (measured.is_known or measured.has_own_range):
        # F1 or a word error rate cannot be worked out from which samples are right.
        labels = correct = ()
    if SCORE in score and (SCORE in given or not measured.owes_ece):
        return score
    if correct and "correct" in given:
        return correct
    # Beside labels, `score` is often a confidence. With no ids, `correct` is often a count.
    if labels or (correct and ("sample_id" in present or not score)):
        return labels + correct
    if score or "sample_id" in present:
        return score
    return if_present(ECE.name) + if_present(BRIER.name)


def with_outcome(rows: Rows) -> Rows:
    """Choose the outcome, and keep only the columns that go with it."""
    outcome, score = outcome_of(rows), rows.glossary.score
    keys = {key: words for key, words in rows.keys.items() if key != "metric" or "value" in outcome}
    rows = rows._replace(keys=keys, outcome=outcome)
    if not rows.is_per_sample:
        return rows._replace(columns=rows.columns_among(*outcome, *METRICS))
    wanted, classes = [*outcome, "sample_id", "weight", *rows.glossary.axes], {}
    if "correct" in outcome or score.owes_ece:
        wanted.append("label")
    if score.is_right_or_wrong:
        wanted += "confidence", "probabilities"
        if "probabilities" in rows.columns or (classes := _class_columns(rows)):
            wanted += LABELS
    return rows._replace(columns=rows.columns_among(*wanted), class_columns=classes)


def _class_columns(rows: Rows) -> dict[str, int]:
    """Find each class's column, such as `p_cat` or `prob3`. `p_value` alone is no such column."""
    matches = enumerate(map(_OF_A_CLASS.fullmatch, map(without_per_cent, rows.table.headings)))
    named = {canonical_id(match[1] or match[2]): at for at, match in matches if match}
    if len(named) < 2 or not rows.present.issuperset(LABELS):
        return {}
    seen = {canonical_id(text) for name in LABELS for text in rows.words(name).distinct}
    return named if named.keys() & seen or "0" in named else {}
