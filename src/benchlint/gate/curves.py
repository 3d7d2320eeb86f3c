"""The score against a shift's strength, and the area below it."""

from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from operator import mul

import numpy as np

from benchlint.core.values import exact, grouped
from benchlint.gate.arrays import Floats
from benchlint.gate.decision import Cell, Curve
from benchlint.gate.statistics.intervals import Estimate, weighted_sum
from benchlint.gate.statistics.pairing import are_paired
from benchlint.gate.statistics.statistic import Statistic
from benchlint.spec.scores import ACC_ROBUST


def curves_of(cells: list[Cell]) -> list[Curve]:
    """Return one for each shift, split and seed. An axis has none, as buckets have no order."""
    runs = grouped(
        (_run_of(cell), cell)
        for cell in cells
        if cell.shift.strengths and cell.shift.kind != "axis"
    )
    return list(map(_curve, runs.values()))


def _run_of(cell: Cell) -> Hashable:
    return cell.shift, cell.slot.split, cell.slot.seed


def _curve(cells: list[Cell]) -> Curve:
    shift, run = cells[0].shift, _run_of(cells[0])
    strengths = list(shift.curve_strengths)
    numbers: dict[Hashable, float] = {key: key for key in strengths if isinstance(key, float)}
    # Words and bands are evenly spaced.
    places = numbers if len(numbers) == len(strengths) else {k: i for i, k in enumerate(strengths)}
    points = [point for cell in cells for point in (cell, *cell.sweep) if _run_of(point) == run]
    points.sort(key=lambda point: places[point.slot.strength])
    curve = Curve(points, [places[point.slot.strength] for point in points], Statistic(ACC_ROBUST))
    scores = [score for point in points if (score := point.acc_robust.value) is not None]
    if len(scores) == len(strengths) > 1:
        _add_area(curve, scores)
    return curve


def _add_area(curve: Curve, scores: list[Fraction]) -> None:
    weights = _area_weights(tuple(curve.positions))
    curve.area.value = sum(map(mul, weights, scores), Fraction(0))
    estimates = [
        Estimate(float(score), *point.acc_robust.interval)
        for point, score in zip(curve.points, scores, strict=True)
        if point.acc_robust.interval
    ]
    if len(estimates) == len(scores):
        shares = list(map(float, weights))
        curve.area.interval = weighted_sum(estimates, shares, _correlations(curve.points))


@lru_cache(maxsize=256)
def _area_weights(positions: tuple[float, ...]) -> list[Fraction]:
    """Return what each point's score adds to the trapezoid area. The weights sum to 1."""
    points = list(map(exact, positions))
    gaps = [Fraction(0), *(right - left for left, right in pairwise(points)), Fraction(0)]
    return [(before + after) / 2 / (points[-1] - points[0]) for before, after in pairwise(gaps)]


def _correlations(points: list[Cell]) -> Floats | None:
    """Measure how alike the points' errors are, if all points have the same samples."""
    samples = [point.measurement.samples for point in points if point.measurement.samples]
    if len(samples) < len(points) or not all(are_paired(each, samples[0]) for each in samples):
        return None
    errors = np.array([each.outcomes for each in samples])
    for row, each in zip(errors, samples, strict=True):
        row -= np.average(row, weights=each.weights)
        row *= 1 if each.weights is None else each.weights
    products = errors @ errors.T
    scales = np.sqrt(np.outer(products.diagonal(), products.diagonal()))
    # A point whose samples all agree shows no correlation, so it is given the highest.
    correlations: Floats = np.divide(products, scales, out=np.ones_like(scales), where=scales > 0)
    return correlations.clip(0, 1)
