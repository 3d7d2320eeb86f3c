"""What is missing from a cell's evidence, or cannot be right in it, and what to do about it."""

import math
from collections.abc import Hashable, Iterator
from fractions import Fraction

import numpy as np

from benchlint.core.phrases import count, plain
from benchlint.core.values import grouped
from benchlint.gate.decision import Cell, Gap
from benchlint.gate.evidence import Measurement
from benchlint.gate.metrics import have_like_samples
from benchlint.gate.statistics.exact import lowest_for_perfect
from benchlint.spec.protocol import Protocol
from benchlint.spec.scores import ACC_ROBUST, DROP_REL, ECE, REGRESSION

# A shift that improves the score by more than this is more likely a mistake in the results.
_LOWEST_PLAUSIBLE_DROP = Fraction(-1, 4)

_ADD_SIZES = "Give the results for each sample, or a column `n` if each sample is right or wrong."
_REPLACE_NAN = "Measure it again, and put a number in its place."
NO_CELLS = Gap(
    "the spec declares no cells", "Add a shift test, a natural axis or an enabled attack to it."
)
NO_INTERVAL = Gap("no interval to decide by", _ADD_SIZES + " ECE needs each sample's confidence.")
STRADDLES = Gap(
    "an interval that straddles its limit",
    "Measure more samples, so that the whole interval lies on one side, as `decide_by` asks.",
)


def add_gaps(cells: list[Cell], protocol: Protocol) -> None:
    for of_one_model in cells, [cell.reference for cell in cells if cell.reference]:
        for pool in grouped((_pool_of(cell), cell) for cell in of_one_model).values():
            pooled = _samples_in(pool)
            for cell in pool:
                cell.gaps += _in_measurement(cell.measurement, protocol.score.name)
                cell.gaps += _in_size(cell, pooled, protocol.alpha)
    for cell in cells:
        if not cell.is_clean:
            cell.gaps += (*_in_calibration(cell), *_in_clean(cell))
        cell.gaps += _in_comparison(cell)
        if cell.reference:
            cell.gaps += (gap.within("the reference") for gap in cell.reference.gaps)


def _in_measurement(measurement: Measurement, score: str) -> Iterator[Gap]:
    if not measurement.values:
        yield Gap(
            "no result",
            "Measure it. If the results name it differently, see `--column`, `--set` and "
            "`--headings`.",
        )
    elif measurement.unscored:
        yield _unscored(measurement)
    elif ACC_ROBUST.name not in measurement.values:
        yield Gap(f"no {score}", f"Add a column `{score}`, or name it with `--column`.")
    elif measurement.acc_robust is None:
        yield Gap(f"{score} is NaN", _REPLACE_NAN)
    if attacks := ", ".join(measurement.missing_attacks):
        help = "Run every attack in the spec's `attack` list."
        yield Gap("attacks of the ensemble with no rows", help, attacks)
    if samples := measurement.partly_attacked:
        help = "Run every attack in the spec's `attack` list on each sample that is still right."
        yield Gap("samples that not every attack was run on", help, f"{samples:,}")


def _unscored(measurement: Measurement) -> Gap:
    return Gap(
        "samples with no label, prediction or score",
        "Fill in those rows. If a label such as `NA` or `-1` is a class, give `--set class=LABEL`.",
        f"{measurement.unscored:,}",
    )


def _pool_of(cell: Cell) -> Hashable:
    """Return a key that is the same for cells whose samples count together.

    A bucket's splits count together. So do a shift's splits that share one baseline. A row with no
    split is the whole cell.
    """
    shift, strength, split, seed = cell.slot
    clean = None if cell.shift.kind == "axis" else id(cell.clean)
    return shift, strength, seed, split is None, clean


def _samples_in(pool: list[Cell]) -> int | None:
    """Count the samples of a pool's splits, or return None if a split does not say."""
    # One result of the reference may serve several cells.
    splits = {id(cell.measurement): cell for cell in pool}.values()
    sizes = [cell.measurement.size for cell in splits]
    samples = [cell.measurement.samples for cell in splits]
    ids = [each.ids for each in samples if each and each.ids is not None]
    # Splits may each number their samples from 0, but not if one baseline holds them all.
    first = pool[0]
    is_one_set = first.shift.kind != "axis" and first.clean and first.clean.has_ids
    is_pooled = len(splits) > 1 and not any(cell.has_own_clean for cell in splits)
    if is_one_set and is_pooled and len(ids) == len(splits):
        return len(np.unique(np.concatenate(ids)))
    return None if None in sizes else sum(filter(None, sizes))


def _in_size(cell: Cell, pooled: int | None, alpha: float) -> Iterator[Gap]:
    size, owed, found = cell.measurement.size, cell.shift.samples_at(cell.slot.strength), pooled
    if cell.shift.kind != "axis" and cell.clean:
        owed = cell.clean_size if owed is None else owed
        # The baseline's own split must be complete by itself.
        found = size if cell.has_own_clean else pooled
    if owed is not None and found is not None and found < owed:
        detail = f"{found:,} of {count(owed, 'sample')}"
        if cell.shift.kind == "axis":
            help = "Measure the whole bucket, or correct `coverage` in the spec."
            yield Gap("fewer samples than the coverage", help, detail)
        else:
            yield Gap(
                "fewer samples than owed",
                "Measure them all. If a subset is meant, give its size as `samples` in the spec.",
                detail,
            )
    if size and (limit := cell.limit_on(ACC_ROBUST)):
        floor = float(limit.bound)
        if lowest_for_perfect(size, alpha) < floor or floor == 1:
            yield Gap(
                "too few samples for any score to prove the limit",
                f"Measure more samples, or lower `{ACC_ROBUST.limit_key}`.",
                _samples_needed(size, floor, alpha),
            )


def _samples_needed(size: int, floor: float, alpha: float) -> str:
    if floor == 1:
        return "no number is enough for a limit of 1"
    return f"{size:,}, and it takes {math.ceil(math.log(alpha / 2) / math.log(floor)):,}"


def _in_calibration(cell: Cell) -> Iterator[Gap]:
    stated = cell.measurement.values
    for metric, value in stated.items():
        if value is None and metric != ACC_ROBUST.name and not cell.measurement.unscored:
            yield Gap(f"{metric} is NaN", _REPLACE_NAN)
    if stated and ECE.name not in stated and cell.limit_on(ECE):
        yield Gap(
            f"no {ECE.name}",
            f"Add a column `{ECE.name}` or each sample's `confidence`, or remove "
            f"`{ECE.limit_key}` from the spec.",
        )


def _in_clean(cell: Cell) -> Iterator[Gap]:
    score, drop = cell.drop_rel.before, cell.drop_rel.value
    if cell.clean and cell.clean.unscored:
        yield _unscored(cell.clean).within("the baseline")
    elif score is None:
        yield Gap(
            "no baseline",
            "Add rows whose shift is `clean`, name them with `--clean TEXT`, or give `--baseline`.",
        )
    elif score <= 0:
        yield Gap(
            "a baseline with the worst possible score",
            "Check the clean rows, and that the results hold the score that `metrics.score` names.",
        )
    elif drop and drop < _LOWEST_PLAUSIBLE_DROP and cell.shift.kind != "axis":
        yield Gap(
            "a score far better than the baseline",
            "Check that the baseline is this model's, on the same scale, and that the results hold "
            "the score that `metrics.score` names.",
            f"{DROP_REL.label} {plain(round(float(drop), 4))}",
        )


def _in_comparison(cell: Cell) -> Iterator[Gap]:
    fall, key = cell.regression, REGRESSION.limit_key
    if cell.reference and fall.before is not None:
        ours, theirs = cell.measurement.size, cell.reference.measurement.size
        if ours and theirs and not have_like_samples(cell, ours, theirs):
            sizes = f"the candidate has {ours:,}, the reference {theirs:,}"
            yield Gap(
                "other samples than the reference",
                "Measure both models on the same samples. If a shift or attack is meant to use a "
                "subset, give its size as `samples` in the spec.",
                f"{sizes}, and they share {fall.shared_ids:,}" if fall.shared_ids else sizes,
            )
    if cell.limit_on(REGRESSION):
        if not cell.reference:
            help = f"Give the model in production as `--reference`, or remove `{key}`."
            yield Gap("no reference", help)
    elif cell.is_worse and not fall.test:
        help = f"{_ADD_SIZES} Do so for both models, or allow a fall with `{key}`."
        yield Gap("worse than the reference, with no interval", help)
