"""Tables with one column for each cell, which are stacked into one row for each.

RobustBench's table is the case in which the severities are a second row of headings.
"""

import re
from collections.abc import Iterator, Mapping

import numpy as np

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import show
from benchlint.gate.arrays import Flags, Integers
from benchlint.gate.evidence import CLEAN, SIZE
from benchlint.gate.results.layouts.headings import SCORE, Headings, is_number_text
from benchlint.gate.results.layouts.missing import lacks_severity, no_such_columns
from benchlint.gate.results.layouts.naming import is_total
from benchlint.gate.results.layouts.patterns import Pattern
from benchlint.gate.results.layouts.rows import Keys, Rows, rows_from
from benchlint.gate.results.layouts.selection import with_defaults
from benchlint.gate.results.tables.stored import Form
from benchlint.gate.results.tables.table import STACKED, Table, without_per_cent
from benchlint.gate.results.tables.words import A_NOTE, Words

# A column → the keys that its heading states.
Cells = dict[int, dict[str, str]]

_SHARED_COLUMNS = {SIZE, "sample_id", "weight"}
# Formats with one row of headings get both from pandas as `('fog', 1)`.
_BOTH_HEADINGS = re.compile(r"\('([^']*)', '?([^']*)'?\)")


class WideTable:
    def __init__(
        self,
        table: Table,
        headings: Headings,
        keys: Keys,
        columns: Mapping[str, int],
        defaults: Mapping[str, str],
        read: set[int],
    ) -> None:
        """`read` has the columns that are read already, and gains those that `rows` reads."""
        self._table, self._headings, self._keys = table, headings, keys
        self._columns, self._defaults, self._read = columns, defaults, read
        self._taken = {*read, *columns.values()}
        # Empty if the table is not a wide one after all.
        self.cells: Cells = {
            at: cell
            for at, heading in enumerate(table.headings)
            if at not in read and (cell := _cell_of(without_per_cent(heading), headings, keys))
        }
        shifts = (cell.get("shift", "") for cell in self.cells.values())
        is_among_many = "shift" in keys or len(table.headings) - len(read) > 2
        if is_among_many and all(map(headings.names.is_clean, shifts)):
            # One column called `baseline` among many is more likely to be something else.
            self.cells = {}

    def rows(self) -> Iterator[Rows]:
        shared = {name: self._columns[name] for name in self._columns.keys() & _SHARED_COLUMNS}
        for table, keys, cells in self._with_severities():
            self._read.update(cells)
            table, keys = self._stacked(table, self._with_models(table, keys, cells), cells)
            keys = with_defaults(table, keys, self._defaults)
            if "shift" not in keys:
                raise no_such_columns(table, self._headings, ["shift"], None)
            role = "value" if "metric" in keys else SCORE
            yield rows_from(table, self._headings, keys, shared | {role: STACKED}, (role,))

    def _with_severities(self) -> Iterator[tuple[Table, Keys, Cells]]:
        """Headings that name only a shift may have the severities below them, in each file anew."""
        table, keys, headings = self._table, self._keys, self._headings
        alone = (cell["shift"] for cell in self.cells.values() if cell.keys() == {"shift"})
        shifts = list(map(headings.names.shift, alone))
        if not any(shifts) or "severity" in {*keys, *self._defaults}:
            yield table, keys, self.cells
            return
        has_severities = any(cell.get("severity") for cell in self.cells.values())
        for _, span in table.files:
            rows, cells = np.arange(span.start, span.stop), self.cells
            if second_row := _second_row(table.taking(rows), headings, cells):
                cells, rows = second_row[0], rows[second_row[1]]
            elif not has_severities and lacks_severity(table, headings, shifts):
                raise BenchlintError(
                    f"{table.file_of(span.start)} has a row of shifts, but no row of severities",
                    "put each column's severity below its shift, and leave the first cell empty; "
                    "or name a column of them with `--column severity=HEADING`",
                )
            yield table.taking(rows), {key: keys[key].taking(rows) for key in keys}, cells

    def _with_models(self, table: Table, keys: Keys, cells: Cells) -> Keys:
        """Where each row is a model and no column is called `model`, another one names them."""
        is_named = "model" in {*keys, *self._defaults}.union(*cells.values())
        if is_named or {*keys, *self._columns} & {"shift", "severity", "metric", "sample_id"}:
            return keys
        column = _names_column(table, {*cells, *self._taken})
        if column is None:
            return keys
        self._read.add(column)
        if table.headings[column]:
            table.note(f"`model` from {show(table.headings[column])}")
        return keys | {"model": table.words(column)}

    def _stacked(self, table: Table, keys: Keys, cells: Cells) -> tuple[Table, Keys]:
        kept = _rows_of_models(table, self._headings, keys.get("model"), cells)
        rows = np.repeat(kept, len(cells))
        stacked = {key: words.taking(rows) for key, words in keys.items()}
        for key in set[str]().union(*cells.values()):
            below = stacked.get(key) or Words.constant(self._defaults.get(key, ""), len(rows))
            stacked[key] = _from_headings(key, cells, below)
        return table.taking(kept).stacked(list(cells)), stacked


def _cell_of(heading: str, headings: Headings, keys: Keys) -> dict[str, str] | None:
    names = headings.names
    if heading and names.is_clean(heading):
        return {"shift": heading, "severity": ""}
    if not heading or headings.meanings(heading):
        return None
    for pattern in headings.patterns:
        if (fields := pattern.match(heading)) and _fits_spec(fields, pattern, headings):
            return fields
    if "shift" in keys:
        return None
    if pair := _BOTH_HEADINGS.fullmatch(heading):
        is_cell = pair[2] or names.cell_in(pair[1])
        return {"shift": pair[1], "severity": pair[2]} if is_cell else None
    if cell := names.cell_in(heading):
        return {"shift": cell[0]} | ({"severity": cell[1]} if cell[1] else {})
    return None


def _fits_spec(fields: dict[str, str], pattern: Pattern, headings: Headings) -> bool:
    """A pattern as loose as `{shift}_{severity}` also matches `param_count`."""
    names = headings.names
    if "shift" in fields:
        return bool(names.cell_in(fields["shift"]))
    if "severity" not in fields or pattern.literal.strip():
        return True
    return any(names.slot(shift, fields["severity"]) for shift in names.protocol.shifts)


def has_row_of_severities(table: Table, headings: Headings) -> bool:
    """Whether pandas has named the two rows of headings, in the first column."""
    return len(table) > 0 and "severity" in headings.meanings(table.cell(0, 0))


def _second_row(table: Table, headings: Headings, named: Cells) -> tuple[Cells, Flags] | None:
    """The cells, and the rows that are neither the severities nor a repeat of them.

    None if the first row is not one of severities.
    """
    corner = table.words(0).at(0)
    if 0 in named or (corner and not headings.meanings(corner) & {"model", "severity"}):
        return None
    columns = list(map(table.words, range(len(table.headings))))
    cells: Cells = {}
    shift = ""
    for at, words in enumerate(columns[1:], 1):
        # A spreadsheet saves merged cells as one heading and blanks.
        shift = without_per_cent(table.headings[at]) or (shift if words.at(0) else "")
        # A column with no severity may hold anything, such as a count of parameters.
        if shift and (words.at(0) or headings.names.cell_in(shift)):
            cells[at] = {"shift": shift, "severity": words.at(0)}
    slots = (headings.names.slot(*cell.values()) for cell in cells.values() if cell["severity"])
    if not any(slot and slot.shift != CLEAN for slot in slots):
        return None
    return cells, np.any([words.codes != words.codes[0] for words in columns], axis=0)


def _names_column(table: Table, taken: set[int]) -> int | None:
    """The first column with no other use that holds names, or else an index with no heading."""
    for at in range(len(table.headings)):
        if at not in taken and any(
            text and not is_number_text(text) for text in table.words(at).distinct
        ):
            return at
    return None if table.headings[0] else 0


def _rows_of_models(
    table: Table, headings: Headings, models: Words | None, cells: Cells
) -> Integers:
    """The rows that are not totals, notes, or the name of the index as pandas writes it."""
    if models is None:
        return np.arange(len(table))
    is_kept = ~models.mapped(
        lambda name: not name or bool(A_NOTE.search(name)) or "model" in headings.meanings(name)
    )
    if not is_kept.all():
        is_kept |= (table.numbers_in(list(cells)).forms != Form.BLANK).any(axis=1)
    return np.flatnonzero(is_kept & ~models.mapped(is_total))


def _from_headings(key: str, cells: Cells, below: Words) -> Words:
    """One key of the stacked rows: as their headings state it, or else as `below` does."""
    stated = [cell.get(key) for cell in cells.values()]
    is_stated = np.tile([text is not None for text in stated], len(below.codes) // len(cells))
    codes = np.where(
        is_stated, np.arange(len(is_stated)) % len(cells), below.codes.astype(int) + len(cells)
    )
    texts = [text or "" for text in stated] + below.distinct
    # Merge the texts that are equal, and drop those that no row has.
    return Words(texts, codes).rewritten(str).taking(np.arange(len(codes)))
