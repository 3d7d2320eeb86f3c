"""Curves as SVG. The only importer of matplotlib."""

import math
import warnings
from collections.abc import Iterator, Sequence
from fractions import Fraction
from io import BytesIO
from typing import Any, NamedTuple

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from benchlint.gate.decision import Curve, Decision, Point
from benchlint.gate.report.wording import severity_text
from benchlint.phrases import plain
from benchlint.spec.cells import ADVERSARIAL

MOST_FIGURES = 60
_MOST_NAMED = 10
_MOST_TICKS = 8
_STYLE: Any = {
    # The browser draws the text, so any script shows, and `$` in a name is not mathematics.
    "svg.fonttype": "none",
    "text.parse_math": False,
    "svg.hashsalt": "benchlint",
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_LIMIT = "#b42318"


class Picture(NamedTuple):
    title: str
    svg: bytes


def curves_by_shift(decision: Decision) -> dict[str, list[tuple[str, Curve]]]:
    """Each curve that has something to draw, with its name."""
    groups: dict[str, list[tuple[str, Curve]]] = {}
    for model in decision.models:
        for curve in model.curves:
            if any(point.accuracy is not None for point in curve.points):
                name = " ".join(filter(None, (model.name, curve.split))) or "accuracy"
                groups.setdefault(curve.shift.name, []).append((plain(name), curve))
    return groups


def pictures(groups: dict[str, list[tuple[str, Curve]]]) -> Iterator[Picture]:
    for name in list(groups)[:MOST_FIGURES]:
        # Glyphs that matplotlib's font lacks are the browser's to find.
        with style.context(["default", _STYLE]), warnings.catch_warnings(action="ignore"):
            figure = Figure(figsize=(5.2, 3.6))
            figure.subplots_adjust(left=0.13, right=0.97, top=0.97, bottom=0.13)
            _draw(figure.subplots(), groups[name])
            figure.savefig(
                svg := BytesIO(),
                format="svg",
                metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")),
            )
        yield Picture(name, svg.getvalue())


def _floats(values: Sequence[Fraction | float | None]) -> list[float]:
    return [math.nan if value is None else float(value) for value in values]


def _draw(axes: Axes, curves: list[tuple[str, Curve]]) -> None:
    first = curves[0][1]
    positions = [point.position for point in first.points]
    legend: list[tuple[Any, str]] = []
    is_crowded = len(curves) > _MOST_NAMED
    for name, curve in curves:
        accuracies = _floats([point.accuracy for point in curve.points])
        look: dict[str, Any] = {"color": "C0", "alpha": 0.45, "linewidth": 1} if is_crowded else {}
        (line,) = axes.plot(positions, accuracies, marker="o", markersize=3.5, **look)
        low, high = (
            _floats([p.interval and p.interval[end] for p in curve.points]) for end in (0, 1)
        )
        axes.fill_between(
            positions, low, high, color=line.get_color(), alpha=0.18, linewidth=len(positions) == 1
        )
        legend += (
            []
            if is_crowded and legend
            else [(line, f"each of {len(curves)} curves" if is_crowded else name)]
        )
    baselines = {curve.baseline for _, curve in curves}
    floors = {"acc_robust_min": ("--", [_bound(point, "acc_robust") for point in first.points])}
    if len(baselines) == 1 and (clean := baselines.pop()) is not None:
        legend.append((axes.axhline(float(clean), color="grey", linewidth=0.8), "baseline"))
        drops = (_bound(point, "drop_rel") for point in first.points)
        floors["drop_rel_max"] = (
            ":",
            [None if drop is None else clean * (1 - drop) for drop in drops],
        )
    for name, (dashes, bounds) in floors.items():
        levels = {bound for bound in bounds if bound is not None}
        if len(levels) == 1:
            legend.append((axes.axhline(float(levels.pop()), color=_LIMIT, linestyle=dashes), name))
        elif levels:
            (line,) = axes.step(
                positions, _floats(bounds), where="mid", color=_LIMIT, linestyle=dashes
            )
            legend.append((line, name))
    ticks = first.points[:: math.ceil(len(positions) / _MOST_TICKS)]
    axes.set_xticks(
        [point.position for point in ticks], [severity_text(point.severity) for point in ticks]
    )
    kind = "band" if isinstance(ticks[0].severity, list) else "severity"
    unit = f" ({plain(first.shift.unit)})" if first.shift.unit else ""
    axes.set(xlabel="ε" if first.shift.name == ADVERSARIAL else kind + unit, ylabel="accuracy")
    axes.grid(alpha=0.25)
    # Labels are set afterwards, because matplotlib drops one that starts with `_`.
    box = axes.legend([line for line, _ in legend], ["-"] * len(legend), fontsize=8, framealpha=0.7)
    for text, (_, name) in zip(box.get_texts(), legend, strict=True):
        text.set_text(name)


def _bound(point: Point, metric: str) -> Fraction | None:
    return next((limit.bound for limit in point.limits if limit.metric == metric), None)
