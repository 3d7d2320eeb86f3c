"""Curves as SVG. The only importer of matplotlib."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from io import BytesIO
from typing import Any, NamedTuple

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from benchlint.core.phrases import plain, printable
from benchlint.core.silence import without_warnings
from benchlint.core.values import grouped
from benchlint.gate.decision import Cell, Curve, Decision
from benchlint.gate.report.wording import Terms, severity_text, with_run
from benchlint.spec.scores import ACC_ROBUST, DROP_REL

_MOST_NAMED = 10
_MOST_TICKS = 8
_STYLE: Any = {
    # The browser draws the text, so any script shows, and `$` in a name is not mathematics.
    "svg.fonttype": "none",
    "text.parse_math": False,
    "svg.hashsalt": "benchlint",
    "font.size": 9,
    "legend.fontsize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_LIMIT = "#b42318"
_PLOT_INCHES = 3.5
_LEGEND_ROW_INCHES = 0.19

_Legend = list[tuple[Line2D, str]]


class Line(NamedTuple):
    name: str
    curve: Curve
    # At the curve's points.
    scores: list[Fraction | None]
    is_reference: bool = False


def lines_by_shift(decision: Decision) -> dict[str, list[Line]]:
    """Return the lines that have something to draw, under the name of their shift."""
    lines: dict[tuple[str, str, bool], Line] = {}
    reference = decision.evidence.reference
    for model in decision.models:
        name = model.name or ("candidate" if reference else decision.protocol.score.name)
        their_name = f"reference {(reference and reference.name) or ''}".rstrip()
        for curve in model.curves:
            slot, points = curve.points[0].slot, curve.points
            ours = [point.acc_robust.value for point in points]
            theirs = [point.regression.before for point in points]
            for line in (
                Line(with_run(name, slot), curve, ours),
                Line(with_run(their_name, slot), curve, theirs, is_reference=True),
            ):
                if any(score is not None for score in line.scores):
                    lines.setdefault((slot.shift, line.name, line.is_reference), line)
    return grouped((shift, line) for (shift, _, _), line in lines.items())


def as_svg(lines: list[Line], terms: Terms) -> bytes:
    # matplotlib warns of glyphs that its font lacks, but the browser draws the text. The style is
    # global, so it is set inside `without_warnings`, which lets in one thread at a time.
    with without_warnings(), style.context(["default", _STYLE]):
        figure, svg = Figure(), BytesIO()
        _add_legend(figure, _Plot(figure.subplots(), terms).draw(lines))
        no_metadata = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        figure.savefig(svg, format="svg", metadata=no_metadata)
    return svg.getvalue()


class _Plot:
    """One shift's curves, in the score's own terms."""

    def __init__(self, axes: Axes, terms: Terms) -> None:
        self._axes = axes
        self._terms = terms

    def draw(self, lines: list[Line]) -> _Legend:
        candidates = [line for line in lines if not line.is_reference]
        is_crowded = len(candidates) > _MOST_NAMED
        legend = [
            (self._candidate(line, "C0" if is_crowded else f"C{index}", is_crowded), line.name)
            for index, line in enumerate(candidates)
        ]
        if is_crowded:
            legend = [(legend[0][0], f"each of {len(candidates)} curves")]
        references = [(self._reference(line), line.name) for line in lines if line.is_reference]
        legend += references if len(references) < 2 else [(references[0][0], "reference")]
        self._label(lines[0].curve)
        return legend + (self._limits(candidates, is_crowded) if candidates else [])

    def _heights(self, scores: Iterable[Fraction | float | None]) -> list[float]:
        return [
            math.nan if score is None else float(self._terms.value(ACC_ROBUST, Fraction(score)))
            for score in scores
        ]

    def _candidate(self, line: Line, colour: str, is_faint: bool) -> Line2D:
        points, positions = line.curve.points, line.curve.positions
        intervals = [point.acc_robust.interval or (None, None) for point in points]
        if not is_faint:
            low, high = map(self._heights, zip(*intervals, strict=True))
            # A single point has no band, so its interval is drawn as an edge.
            edge = 3 if len(points) == 1 else 0
            self._axes.fill_between(positions, low, high, color=colour, alpha=0.18, linewidth=edge)
        heights, alpha = self._heights(line.scores), 0.4 if is_faint else 1
        return self._axes.plot(positions, heights, "o-", color=colour, ms=3.5, alpha=alpha)[0]

    def _reference(self, line: Line) -> Line2D:
        heights = self._heights(line.scores)
        return self._axes.plot(line.curve.positions, heights, "s-.", color="black", ms=3, lw=1)[0]

    def _limits(self, lines: list[Line], is_crowded: bool) -> _Legend:
        """Draw the floor, and the score at which each baseline would have dropped too far."""
        first = lines[0].curve
        floors = self._level(first, _floor, _LIMIT, "--")
        legend = [(drawn, str(ACC_ROBUST.limit_key)) for drawn in floors]
        clean_scores = {each.drop_rel.before for line in lines for each in line.curve.points} - {
            None
        }
        if len(clean_scores) == 1:
            drawn = self._axes.axhline(self._heights(clean_scores)[0], color="grey", linewidth=0.8)
            legend.append((drawn, "baseline"))
            curves = {_LIMIT: first}
        else:
            curves = {} if is_crowded else {f"C{at}": line.curve for at, line in enumerate(lines)}
        drops: list[Line2D] = []
        for colour, curve in curves.items():
            drops += self._level(curve, _floor_by_drop, colour, ":")
        name = f"{DROP_REL.limit_key}, by colour" if len(drops) > 1 else str(DROP_REL.limit_key)
        return legend + [(drawn, name) for drawn in drops[:1]]

    def _level(
        self, curve: Curve, floor_at: Callable[[Cell], Fraction | None], colour: str, dashes: str
    ) -> list[Line2D]:
        """Draw a limit as one level line, as steps if it varies, or not at all if there is none."""
        floors = list(map(floor_at, curve.points))
        levels = self._heights({floor for floor in floors if floor is not None})
        if len(levels) < 2:
            return [self._axes.axhline(level, color=colour, linestyle=dashes) for level in levels]
        heights = self._heights(floors)
        return self._axes.step(curve.positions, heights, where="mid", color=colour, ls=dashes)

    def _label(self, curve: Curve) -> None:
        step, first = math.ceil(len(curve.points) / _MOST_TICKS), curve.points[0]
        names = [severity_text(point.severity) for point in curve.points[::step]]
        self._axes.set_xticks(curve.positions[::step], names)
        label = "band" if isinstance(first.severity, list) else "severity"
        label = "ε" if first.shift.kind == "attack" else label
        unit = f" ({plain(first.shift.unit)})" if first.shift.unit else ""
        self._axes.set(xlabel=label + unit, ylabel=plain(self._terms.score.name))
        self._axes.grid(alpha=0.25)


def _floor(point: Cell) -> Fraction | None:
    return limit.bound if (limit := point.limit_on(ACC_ROBUST)) else None


def _floor_by_drop(point: Cell) -> Fraction | None:
    limit, clean = point.limit_on(DROP_REL), point.drop_rel.before
    return clean * (1 - limit.bound) if limit and clean else None


def _add_legend(figure: Figure, legend: _Legend) -> None:
    """Put the legend below the axes, where it hides nothing."""
    height = _PLOT_INCHES + _LEGEND_ROW_INCHES * (rows := math.ceil(len(legend) / 2))
    figure.set_size_inches(5.2, height)
    bottom = (0.55 + _LEGEND_ROW_INCHES * rows) / height
    figure.subplots_adjust(left=0.13, right=0.97, top=0.98, bottom=bottom)
    lines, names = zip(*legend, strict=True)
    # Labels are set afterwards, because matplotlib drops one that starts with `_`.
    box = figure.legend(lines, ["-"] * len(lines), loc="lower center", ncols=2, frameon=False)
    for text, name in zip(box.get_texts(), map(printable, names), strict=True):
        # Checkpoints of one model differ at the end of their names.
        text.set_text(name if len(name) <= 36 else f"{name[:15]}…{name[-20:]}")
