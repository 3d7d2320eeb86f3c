"""Some rows of a stored table, each of which knows the file and the place that it came from."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import show
from benchlint.gate.arrays import Flags, Floats, Integers
from benchlint.gate.results.tables.log import ReadingLog
from benchlint.gate.results.tables.numbers import Numbers
from benchlint.gate.results.tables.stored import StoredTable
from benchlint.gate.results.tables.words import Words

# In a table that `stacked` made, the column that holds the cells of the stacked ones.
STACKED = -1


class Table:
    def __init__(
        self, stored: StoredTable, records: Integers | None, stacked: Sequence[int] = ()
    ) -> None:
        """Take `records`, which are in order. None is all of them."""
        self.stored, self.headings = stored, stored.headings
        # The first of its files, which all have the same headings.
        self.name = stored.parts[0].log.name
        self._records, self._stacked = records, stacked

    def __len__(self) -> int:
        return len(self.stored if self._records is None else self._records)

    def taking(self, rows: Integers) -> "Table":
        return Table(self.stored, rows if self._records is None else self._records[rows])

    def stacked(self, columns: Sequence[int]) -> "Table":
        """Return a table with a row for each cell of `columns`, in reading order."""
        records = np.arange(len(self)) if self._records is None else self._records
        return Table(self.stored, np.repeat(records, len(columns)), columns)

    @cached_property
    def files(self) -> list[tuple[ReadingLog, slice]]:
        """Each file that has rows here, with its rows."""
        starts = self.stored.starts
        edges = starts if self._records is None else np.searchsorted(self._records, starts).tolist()
        spans = zip(self.stored.parts, pairwise(edges), strict=True)
        return [(part.log, slice(*span)) for part, span in spans if span[0] < span[1]]

    def note(self, choice: str) -> None:
        """Record a choice in the log of each file that has rows here."""
        for log, _ in self.files:
            log.choices.append(choice)

    def file_of(self, row: int) -> str:
        return self.stored.parts[self._part_of(row)].log.name

    def place(self, row: int) -> str:
        part = self._part_of(row)
        return self.stored.parts[part].place(self._record(row) - self.stored.starts[part])

    def refusal(self, row: int, message: str, help: str) -> BenchlintError:
        return BenchlintError(f"{self.place(row)}: {message}", help)

    def refuse_any(self, faulty: Flags, message: Callable[[int], str], help: str) -> None:
        """Refuse the first faulty row, if there is one."""
        if faulty.any():
            row = int(faulty.argmax())
            raise self.refusal(row, message(row), help)

    def refuse_cells(self, column: int, faulty: Flags, rule: str, help: str) -> None:
        """Refuse the first faulty cell of a column. `rule` says what it must be."""
        self.refuse_any(faulty, lambda at: f"{rule}, but it is {show(self.cell(column, at))}", help)

    def cell(self, column: int, row: int) -> str:
        return self.stored.cell(self._stored_column(column, row), self._record(row))

    def words(self, column: int) -> Words:
        if column == STACKED:
            return Words.of(
                self.stored.words(self._stored_column(column, row)).at(self._record(row))
                for row in range(len(self))
            )
        words = self.stored.words(column)
        return words if self._records is None else words.taking(self._records)

    def numbers(self, column: int) -> Numbers:
        columns = self._stacked if column == STACKED else [column]
        values, forms = self.numbers_in(columns, step=len(columns))
        return Numbers(values.ravel(), forms.ravel())

    def numbers_in(self, columns: Sequence[int], step: int = 1) -> Numbers:
        """Return arrays with a column for each of `columns`, and a row for every `step` rows."""
        values, forms = self.stored.numbers(*columns)
        rows = slice(None) if self._records is None else self._records[::step]
        return Numbers(values[rows], forms[rows])

    def lists(self, column: int) -> tuple[Integers, Integers, Floats]:
        """Return where each row's list starts among all the items, its length, and the items."""
        lengths, items = self.stored.lists(column)
        starts = np.cumsum(np.maximum(lengths, 0)) - np.maximum(lengths, 0)
        rows = slice(None) if self._records is None else self._records
        return starts[rows], lengths[rows], items

    def _stored_column(self, column: int, row: int) -> int:
        return self._stacked[row % len(self._stacked)] if column == STACKED else column

    def _record(self, row: int) -> int:
        return int(row if self._records is None else self._records[row])

    def _part_of(self, row: int) -> int:
        return bisect_right(self.stored.starts, self._record(row)) - 1
