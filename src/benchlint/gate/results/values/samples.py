"""Rows that each give the result of one sample."""

from collections.abc import Sequence

import numpy as np

from benchlint.core.phrases import plain, show
from benchlint.gate.arrays import Floats, Integers
from benchlint.gate.evidence import Samples
from benchlint.gate.results.cells.collector import Placement
from benchlint.gate.results.layouts.headings import SCORE
from benchlint.gate.results.layouts.labels import Classes, identity
from benchlint.gate.results.layouts.rows import Rows
from benchlint.gate.results.tables.words import NO_VALUE, Words
from benchlint.gate.results.values import probabilities
from benchlint.gate.results.values.metric_columns import read_metric
from benchlint.gate.results.values.quantities import CONFIDENCE, measure_of, weights_in
from benchlint.gate.results.values.scales import Scales
from benchlint.spec.scores import Score

_TRUTHS = {"1": 1.0, "yes": 1.0, "t": 1.0, "y": 1.0, "0": 0.0, "no": 0.0, "f": 0.0, "n": 0.0}
_ABSENT = {*map(str.casefold, NO_VALUE), "none"}


class SampleIds:
    """Numbers each id once for all inputs, so that equal numbers are the same sample."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def numbered(self, words: Words) -> Integers:
        """-1 where a row has none. Rows that are in the order of their ids mostly stay so."""
        numbers, names = self._numbers, list(map(identity, words.distinct))
        for name in sorted(sorted(set(names) - numbers.keys() - NO_VALUE), key=len):
            numbers[name] = len(numbers)
        found: Integers = np.array([numbers.get(name, -1) for name in names], np.int32)[words.codes]
        return found


class SampleRows:
    """Reads the columns at once, and gives them to their entries after the scales are settled."""

    def __init__(
        self,
        rows: Rows,
        placed: Placement,
        score: Score,
        scales: Scales,
        ids: SampleIds,
        classes: Sequence[str],
    ) -> None:
        self._rows, self._placed, self._score = rows, placed, score
        table, columns, gated = rows.table, rows.columns, placed.gated
        self._classes = None
        if "label" in columns:
            labels, predictions = (
                table.words(columns.get(name, columns["label"])) for name in ("label", "prediction")
            )
            self._classes = Classes.of(labels, predictions, {*rows.class_columns, *classes})
            for text in self._classes.doubtful_labels():
                table.note(
                    f"{show(text)} as no label (if it is a class, give `--set class={plain(text)}`)"
                )
        self._is_score = rows.outcome[0] in (SCORE, "value")
        if self._is_score:
            column, measure = columns[rows.outcome[0]], measure_of(score)
            outcomes = read_metric(
                rows, column, measure, scales, gated, placed.counted, placed.signed
            ).values
        else:
            outcomes = self._right_or_wrong()
        if self._classes:
            outcomes[~self._classes.has_label] = np.nan
        self._stated = None
        if "confidence" in columns:
            self._stated = read_metric(
                rows, columns["confidence"], CONFIDENCE, scales, gated, gated
            ).values
        confidence, errors = None, None
        if rows.class_columns or "probabilities" in columns:
            predicted = self._classes if "prediction" in columns else None
            confidence, errors = probabilities.from_probabilities(rows, predicted, gated)
        self._samples = Samples(
            ids.numbered(table.words(columns["sample_id"])) if "sample_id" in columns else None,
            outcomes,
            weights_in(table, columns["weight"], gated) if "weight" in columns else None,
            confidence,
            errors,
        )

    def _right_or_wrong(self) -> Floats:
        rows, table = self._rows, self._rows.table
        by_labels = (
            self._classes.outcomes() if self._classes and "prediction" in rows.outcome else None
        )
        if "correct" not in rows.outcome:
            assert by_labels is not None
            return by_labels
        column, gated = rows.columns["correct"], self._placed.gated
        words = table.words(column)
        stated: Floats = words.mapped(
            lambda text: _TRUTHS.get(
                identity(text).casefold(), np.nan if text.casefold() in _ABSENT else -1
            ),
            float,
        )
        table.refuse_any(
            gated & (stated < 0),
            lambda row: f"`correct` must be true or false, but it is {show(words.at(row))}",
            "give one row for each sample, or give the cell's score in a column `score`",
        )
        if by_labels is not None:
            table.refuse_any(
                gated & (np.abs(stated - by_labels) == 1),
                lambda row: f"`correct` is {show(words.at(row))}, which contradicts the prediction",
                f"to go by that column, write `--column correct={table.headings[column]}`; "
                "otherwise remove it",
            )
        return stated

    def add_to_entries(self) -> None:
        samples, table, score = self._samples, self._rows.table, self._score
        if self._is_score and (score.has_own_range or not score.higher_is_better):
            shares = (samples.outcomes - score.low) / (score.high - score.low)
            samples = samples._replace(outcomes=shares if score.higher_is_better else 1 - shares)
        if self._stated is not None:
            stated = np.where(self._placed.gated, self._stated, np.nan)
            if samples.confidence is not None:
                probabilities.refuse_other_confidence(table, stated, samples.confidence)
                stated = np.where(np.isnan(stated), samples.confidence, stated)
            elif self._classes and "prediction" in self._rows.columns:
                probabilities.refuse_confidence_in_one_class(table, self._classes, stated)
            samples = samples._replace(confidence=stated)
        for entry, rows in self._placed.groups:
            is_one_run = rows[-1] - rows[0] == len(rows) - 1
            entry.add_samples(
                samples.taking(slice(rows[0], rows[-1] + 1) if is_one_run else rows), table, rows
            )
