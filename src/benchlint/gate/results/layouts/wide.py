"""Tables with one column for each cell, which are stacked into one row for each.

RobustBench's table is the case in which the severities are a second row of headings.
"""

import re
from collections.abc import Iterator

import numpy as np

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import show
from benchlint.gate.evidence import SIZE
from benchlint.gate.results.layouts.glossary import SCORE
from benchlint.gate.results.layouts.missing import lacks_severity, no_such_columns
from benchlint.gate.results.layouts.naming import Names, is_total
from benchlint.gate.results.layouts.patterns import Pattern
from benchlint.gate.results.layouts.rows import RIGHT_OR_WRONG, Rows, outcome_of, with_outcome
from benchlint.gate.results.tables.numbers import Form, is_number_text, without_per_cent
from benchlint.gate.results.tables.table import STACKED
from benchlint.gate.results.tables.words import FOOTNOTE, Words
from benchlint.spec.protocol import CLEAN

# A column → the keys that its heading states.
Cells = dict[int, dict[str, str]]

# Formats with one row of headings get both from pandas as `('fog', 1)`.
_BOTH_HEADINGS = re.compile(r"\('([^']*)', '?([^']*)'?\)")


def cells_in_headings(rows: Rows) -> Cells:
    """Return the columns whose headings name cells. Empty if the table is not a wide one."""
    is_long = "shift" in {*rows.keys, *rows.defaults} and outcome_of(rows)
    if is_long or rows.present & RIGHT_OR_WRONG:
        return {}
    others = {at: name for at, name in enumerate(rows.table.headings) if at not in rows.key_columns}
    cells = {at: cell for at in others if (cell := _cell_of(without_per_cent(others[at]), rows))}
    are_clean = all(rows.glossary.names.is_clean(cell.get("shift", "")) for cell in cells.values())
    # One column called `baseline` among many is more likely to be something else.
    return {} if are_clean and ("shift" in rows.keys or len(others) > 2) else cells


def _cell_of(heading: str, rows: Rows) -> dict[str, str] | None:
    glossary, names = rows.glossary, rows.glossary.names
    if heading and names.is_clean(heading):
        return {"shift": heading, "severity": ""}
    if not heading or glossary.meanings(heading):
        return None
    for pattern in glossary.patterns:
        if (fields := pattern.match(heading)) and _fits_spec(fields, pattern, names):
            return fields
    if "shift" in rows.keys:
        return None
    if pair := _BOTH_HEADINGS.fullmatch(heading):
        is_cell = pair[2] or names.cell_in(pair[1])
        return {"shift": pair[1], "severity": pair[2]} if is_cell else None
    if cell := names.cell_in(heading):
        return {"shift": cell[0]} | ({"severity": cell[1]} if cell[1] else {})
    return None


def _fits_spec(fields: dict[str, str], pattern: Pattern, names: Names) -> bool:
    """Check a match, since a pattern as loose as `{shift}_{severity}` also fits `param_count`."""
    if "shift" in fields:
        return bool(names.cell_in(fields["shift"]))
    if "severity" not in fields or pattern.literal.strip():
        return True
    return any(names.slot(shift, fields["severity"]) for shift in names.protocol.shifts)


def wide_rows(whole: Rows, named: Cells) -> Iterator[Rows]:
    """Yield the stacked rows of the table, or of each file if it has severities of its own."""
    for rows, cells in _with_severities(whole, named):
        rows = _stacked(_without_notes(_with_models(rows, cells), cells), cells)
        if "shift" not in rows.keys:
            raise no_such_columns(rows, ["shift"])
        yield with_outcome(rows)


def _with_severities(whole: Rows, cells: Cells) -> Iterator[tuple[Rows, Cells]]:
    """Look in each file for a row of severities, if some headings name only a shift."""
    alone = (cell["shift"] for cell in cells.values() if cell.keys() == {"shift"})
    shifts = list(map(whole.glossary.names.shift, alone))
    if not any(shifts) or "severity" in {*whole.keys, *whole.defaults}:
        yield whole, cells
        return
    has_severities = any(cell.get("severity") for cell in cells.values())
    for log, span in whole.table.files:
        rows = whole.taking(np.arange(span.start, span.stop))
        if 0 not in cells and (found := _below_severities(rows)):
            yield found
        elif has_severities or not lacks_severity(rows, shifts):
            yield rows, cells
        else:
            raise BenchlintError(
                f"{log.name} has a row of shifts, but no row of severities",
                "put each column's severity below its shift, and leave the first cell empty; "
                "or name a column of them with `--column severity=HEADING`",
            )


def _below_severities(rows: Rows) -> tuple[Rows, Cells] | None:
    """If the first row holds severities, return the other rows and each column's cell."""
    table, names = rows.table, rows.glossary.names
    corner = table.words(0).at(0)
    if corner and not rows.glossary.meanings(corner) & {"model", "severity"}:
        return None
    columns = list(map(table.words, range(len(table.headings))))
    cells: Cells = {}
    shift = ""
    for at, words in enumerate(columns[1:], 1):
        # A spreadsheet saves merged cells as one heading and blanks.
        shift = without_per_cent(table.headings[at]) or (shift if words.at(0) else "")
        # A column with no severity may hold anything, such as a count of parameters.
        if shift and (words.at(0) or names.cell_in(shift)):
            cells[at] = {"shift": shift, "severity": words.at(0)}
    slots = (names.slot(*cell.values()) for cell in cells.values() if cell["severity"])
    if not any(slot and slot.shift != CLEAN for slot in slots):
        return None
    differs = np.any([words.codes != words.codes[0] for words in columns], axis=0)
    return rows.taking(np.flatnonzero(differs)), cells


def _with_models(rows: Rows, cells: Cells) -> Rows:
    """Name the models, where each row is one and no column is called `model`.

    The names are in the first unused column of text, or else in an index with no heading.
    """
    is_named = "model" in {*rows.keys, *rows.defaults}.union(*cells.values())
    if is_named or rows.present & {"shift", "severity", "metric", "sample_id"}:
        return rows
    table, taken = rows.table, {*cells, *rows.key_columns, *rows.columns.values()}
    with_names = (
        at
        for at in range(len(table.headings))
        if at not in taken and not all(map(is_number_text, filter(None, table.words(at).distinct)))
    )
    if (column := next(with_names, None if table.headings[0] else 0)) is None:
        return rows
    if table.headings[column]:
        table.note(f"`model` from {show(table.headings[column])}")
    rows = rows.with_key("model", table.words(column))
    return rows._replace(key_columns=rows.key_columns | {column})


def _without_notes(rows: Rows, cells: Cells) -> Rows:
    """Drop totals, notes, and the row in which pandas writes the name of the index."""
    if (models := rows.keys.get("model")) is None:
        return rows
    is_kept = ~models.mapped(
        lambda name: (
            not name or bool(FOOTNOTE.search(name)) or "model" in rows.glossary.meanings(name)
        )
    )
    if not is_kept.all():
        is_kept |= (rows.table.numbers_in(list(cells)).forms != Form.BLANK).any(axis=1)
    return rows.taking(np.flatnonzero(is_kept & ~models.mapped(is_total)))


def _stacked(rows: Rows, cells: Cells) -> Rows:
    """Make a row for each cell of each row. A key that a heading states wins over the row's."""
    keys = {}
    for key in set(rows.keys).union(*cells.values()):
        own = rows.keys.get(key) or Words.constant(rows.defaults.get(key, ""), len(rows.table))
        each = Words.of(cell.get(key, text) for text in own.distinct for cell in cells.values())
        keys[key] = Words(each.distinct, each.codes.reshape(-1, len(cells))[own.codes].ravel())
    name = "value" if "metric" in {*keys, *rows.defaults} else SCORE
    return rows._replace(
        table=rows.table.stacked(list(cells)),
        keys=keys,
        columns=rows.columns_among(SIZE, "sample_id", "weight") | {name: STACKED},
        key_columns={*rows.key_columns, *cells},
    ).with_defaults()
