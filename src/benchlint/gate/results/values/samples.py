"""Rows that each give the result of one sample."""

from collections.abc import Callable, Sequence

import numpy as np

from benchlint.gate.arrays import Integers
from benchlint.gate.evidence import Samples
from benchlint.gate.results.cells.collector import Placement
from benchlint.gate.results.layouts.glossary import SCORE
from benchlint.gate.results.layouts.rows import Rows
from benchlint.gate.results.tables.words import NO_VALUE, Words, canonical_id
from benchlint.gate.results.values.columns import read_metric, read_weights
from benchlint.gate.results.values.kinds import CONFIDENCE, kind_of
from benchlint.gate.results.values.labels import read_classes, read_right_or_wrong
from benchlint.gate.results.values.probabilities import checked_confidence, read_probabilities
from benchlint.gate.results.values.scales import Unscaled


class SampleIds:
    """Numbers each id once for all inputs, so that equal numbers are the same sample."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def numbered(self, words: Words) -> Integers:
        """Return each row's number, or -1. Rows in the order of their ids mostly stay so."""
        numbers, names = self._numbers, list(map(canonical_id, words.distinct))
        for name in sorted(sorted(set(names) - numbers.keys() - NO_VALUE), key=len):
            numbers[name] = len(numbers)
        return Words(names, words.codes).mapped(lambda name: numbers.get(name, -1), np.int32)


def read_samples(
    rows: Rows, placed: Placement, unscaled: list[Unscaled], ids: SampleIds, named: Sequence[str]
) -> Callable[[], None]:
    """Read the columns. Once the scales are settled, call the result to add them to the entries.

    The labels that are `named` are classes, whatever they look like.
    """
    table, columns, score = rows.table, rows.columns, rows.glossary.score
    gated, counted, groups = placed
    classes = read_classes(rows, named) if "label" in columns else None
    predicted = classes if "prediction" in columns else None
    outcome = rows.outcome[0]
    if is_score := outcome in (SCORE, "value"):
        outcomes, _ = read_metric(rows, outcome, kind_of(score), gated, counted, unscaled)
    else:
        outcomes = read_right_or_wrong(rows, classes, gated)
    if classes:
        outcomes[~classes.has_label] = np.nan
    stated = highest = errors = None
    if "confidence" in columns:
        stated, _ = read_metric(rows, "confidence", CONFIDENCE, gated, gated, unscaled)
    if rows.class_columns or "probabilities" in columns:
        highest, errors = read_probabilities(rows, predicted, gated)
    numbers = ids.numbered(rows.words("sample_id")) if "sample_id" in columns else None
    weights = read_weights(table, columns["weight"], gated) if "weight" in columns else None

    def add_to_entries() -> None:
        scores, confidence = outcomes, highest
        if is_score and (score.has_own_range or not score.higher_is_better):
            scores = score.as_acc_robust(outcomes)
        if stated is not None:
            stated[~gated] = np.nan
            confidence = checked_confidence(table, stated, highest, predicted)
        samples = Samples(numbers, scores, weights, confidence, errors)
        for entry, group in groups:
            # A slice copies nothing.
            is_one_run = group[-1] - group[0] == len(group) - 1
            own = samples.taking(slice(group[0], group[-1] + 1) if is_one_run else group)
            entry.add_samples(own, table, group)

    return add_to_entries
