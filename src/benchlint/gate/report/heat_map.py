"""A model's cells as tiles: a row for each shift, and a column for each strength."""

from collections.abc import Hashable
from typing import NamedTuple

from benchlint.core.values import grouped
from benchlint.gate.decision import Cell, Decision, ModelDecision
from benchlint.gate.report.reasons import cell_reasons, cell_status
from benchlint.gate.report.wording import Terms, cell_name, severity_text, sizes, with_run
from benchlint.spec.scores import ACC_ROBUST, DROP_REL

_MARKS = {"block": "✕", "undecided": "?", "warn": "!"}
# So that a model which hardly falls at all stays pale.
_SMALLEST_FULL_DROP = 0.2


class Tile(NamedTuple):
    text: str
    tone: str
    mark: str
    # From 0 for no fall from the baseline, to 1 for the largest.
    depth: float
    tooltip: str


class Row(NamedTuple):
    name: str
    tiles: list[Tile]
    samples: str


def darkest_drop(decision: Decision) -> float:
    """Return the Δ_rel with the darkest colour. It is the same for all models, so they compare."""
    drops = (float(cell.drop_rel.value or 0) for cell in decision.cells)
    return min(max([_SMALLEST_FULL_DROP, *drops]), 1)


def heat_map(model: ModelDecision, terms: Terms, darkest: float) -> dict[Hashable, list[Row]]:
    """Return the rows under their strengths, so that shifts with the same ones share headings."""
    runs = grouped((with_run(cell.shift.name, cell.slot), cell) for cell in model.cells)
    bands = []
    for name, cells in runs.items():
        strengths = tuple(severity_text(cell.severity) for cell in cells)
        tiles = [_tile(cell, terms, darkest) for cell in cells]
        bands.append((strengths, Row(name, tiles, sizes(cells))))
    return grouped(bands)


def _tile(cell: Cell, terms: Terms, darkest: float) -> Tile:
    status, drop = cell_status(cell), cell.drop_rel.value
    score = terms.number(ACC_ROBUST, cell.acc_robust.value, cell.limit_on(ACC_ROBUST))
    facts = [f"{DROP_REL.label} {terms.number(DROP_REL, drop)}", f"n {sizes([cell])}"]
    tooltip = f"{cell_name(cell)}: {', '.join([status.words, *facts, *cell_reasons(cell, terms)])}"
    depth = round(min(max(float(drop or 0) / darkest, 0), 1), 2)
    return Tile(score, status.tone, _MARKS.get(status.tone, ""), depth, tooltip)
