"""The score against a shift's strength, and the area below it."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

import numpy as np

from benchlint.core.values import exact
from benchlint.gate.arrays import Floats
from benchlint.gate.decision import Cell, Curve
from benchlint.gate.statistics.intervals import Estimate, Interval, weighted_sum
from benchlint.gate.statistics.pairing import are_paired
from benchlint.spec.scores import ACC_ROBUST


def curves_of(cells: list[Cell]) -> Iterator[Curve]:
    """Yield one for each shift, split and seed. An axis has none, as buckets have no order."""
    by_shift: dict[str, dict[object, list[Cell]]] = {}
    for cell in cells:
        if cell.shift.strengths and cell.shift.kind != "axis":
            runs = by_shift.setdefault(cell.shift.name, {})
            runs.setdefault(_run_of(cell), []).append(cell)
    for runs in by_shift.values():
        yield from map(_curve, runs.values())


def _run_of(cell: Cell) -> tuple[str | None, str | None]:
    return cell.slot.split, cell.slot.seed


def _curve(cells: list[Cell]) -> Curve:
    shift = cells[0].shift
    strengths = list(shift.sweep | shift.strengths)
    numbers: dict[Hashable, float] = {key: key for key in strengths if isinstance(key, float)}
    # Words and bands are evenly spaced.
    places = numbers if len(numbers) == len(strengths) else {k: i for i, k in enumerate(strengths)}
    points = [point for cell in cells for point in (cell, *cell.sweep)]
    points = [point for point in points if _run_of(point) == _run_of(cells[0])]
    points.sort(key=lambda point: places[point.slot.strength])
    positions = [places[point.slot.strength] for point in points]
    scores = [point.values[ACC_ROBUST.name] for point in points if ACC_ROBUST.name in point.values]
    if len(scores) < max(len(strengths), 2):
        return Curve(points, positions, None, None)
    weights = _area_weights(tuple(positions))
    area = sum((weight * score for weight, score in zip(weights, scores, strict=True)), Fraction(0))
    return Curve(points, positions, area, _interval(points, scores, weights))


@lru_cache(maxsize=256)
def _area_weights(positions: tuple[float, ...]) -> list[Fraction]:
    """Return what each point's score adds to the trapezoid area. The weights sum to 1."""
    points = list(map(exact, positions))
    gaps = [Fraction(0), *(right - left for left, right in pairwise(points)), Fraction(0)]
    return [(before + after) / 2 / (points[-1] - points[0]) for before, after in pairwise(gaps)]


def _interval(
    points: list[Cell], scores: list[Fraction], weights: list[Fraction]
) -> Interval | None:
    estimates = [
        Estimate(float(score), *point.intervals[ACC_ROBUST.name])
        for point, score in zip(points, scores, strict=True)
        if ACC_ROBUST.name in point.intervals
    ]
    if len(estimates) < len(points):
        return None
    return weighted_sum(estimates, list(map(float, weights)), _correlations(points))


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
