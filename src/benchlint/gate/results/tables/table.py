"""Some rows of a stored table, each of which knows the file and the place that it came from."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from benchlint.core.errors import BenchlintError
from benchlint.gate.arrays import Flags, Floats, Integers
from benchlint.gate.results.tables.account import Account
from benchlint.gate.results.tables.stored import Form, Numbers, Stored
from benchlint.gate.results.tables.words import Words

# In a table that `stacked` made, the column that holds the cells of the stacked ones.
STACKED = -1

_PER_CENT = re.compile(r"[\s,/(\[]*(?:in )?[%％][\s)\]]*$")
_LONGEST_HEADING = 200


def without_per_cent(heading: str) -> str:
    """`Accuracy (%)` is `Accuracy`."""
    return _PER_CENT.sub("", heading) if len(heading) <= _LONGEST_HEADING else heading


class Table:
    def __init__(
        self, stored: Stored, records: Integers | None, stacked: Integers | None = None
    ) -> None:
        """`records` are in order, and None is all. `stacked` is each row's column for `STACKED`."""
        self.headings = stored.headings
        self.stored = stored
        self._records = records
        self._stacked = stacked

    def __len__(self) -> int:
        return len(self.stored if self._records is None else self._records)

    @property
    def name(self) -> str:
        """The first of its files, which all have the same headings."""
        return self.stored.parts[0].account.name

    def taking(self, rows: Integers | Flags) -> "Table":
        rows = np.asarray(np.flatnonzero(rows) if rows.dtype == bool else rows, np.int64)
        records = rows if self._records is None else self._records[rows]
        stacked = None if self._stacked is None else self._stacked[rows]
        return Table(self.stored, records, stacked)

    def stacked(self, columns: Sequence[int]) -> "Table":
        """A table with a row for each cell of `columns`, in reading order."""
        repeated = self.taking(np.repeat(np.arange(len(self)), len(columns)))
        return Table(self.stored, repeated._records, np.tile(columns, len(self)))

    @cached_property
    def files(self) -> list[tuple[Account, slice]]:
        """Each file that has rows here, with its rows."""
        starts = self.stored.starts
        edges = starts if self._records is None else np.searchsorted(self._records, starts).tolist()
        spans = zip(self.stored.parts, pairwise(edges), strict=True)
        return [(part.account, slice(*span)) for part, span in spans if span[0] < span[1]]

    def column_by_file(self, texts_of_files: Iterable[str]) -> Words:
        """A column that has one text in all the rows of each of `files`."""
        texts = Words.of(texts_of_files)
        sizes = [rows.stop - rows.start for _, rows in self.files]
        return Words(texts.distinct, np.repeat(texts.codes, sizes))

    def note(self, choice: str) -> None:
        """Add to the account of how each file was read."""
        for account, _ in self.files:
            account.choices.append(choice)

    def file_of(self, row: int) -> str:
        return self.stored.parts[self._part_of(row)].account.name

    def place(self, row: int) -> str:
        part = self._part_of(row)
        return self.stored.parts[part].place(self._record(row) - self.stored.starts[part])

    def refusal(self, row: int, message: str, help: str) -> BenchlintError:
        return BenchlintError(f"{self.place(row)}: {message}", help)

    def refuse_any(self, faulty: Flags, message: Callable[[int], str], help: str) -> None:
        if faulty.any():
            row = int(faulty.argmax())
            raise self.refusal(row, message(row), help)

    def cell(self, column: int, row: int) -> str:
        if column == STACKED and self._stacked is not None:
            column = int(self._stacked[row])
        return self.stored.cell(column, self._record(row))

    def words(self, column: int) -> Words:
        if column == STACKED and self._stacked is not None:
            cells = enumerate(self._stacked.tolist())
            return Words.of(self.stored.words(at).at(self._record(row)) for row, at in cells)
        words = self.stored.words(column)
        return words if self._records is None else words.taking(self._records)

    def numbers(self, column: int) -> Numbers:
        if column == STACKED and self._stacked is not None:
            columns, which = np.unique(self._stacked, return_inverse=True)
            values, forms = self.numbers_in(columns.tolist() or [0])
            rows = np.arange(len(self))
            return Numbers(values[rows, which], forms[rows, which])
        values, forms = self.numbers_in([column])
        return Numbers(values[:, 0], forms[:, 0])

    def numbers_in(self, columns: Sequence[int]) -> Numbers:
        """Arrays with a column for each of `columns`. A `%` in a heading counts for its cells."""
        values, forms = self.stored.numbers(columns)
        for at, column in enumerate(columns):
            if without_per_cent(self.headings[column]) != self.headings[column]:
                forms[forms[:, at] < Form.PER_CENT, at] = Form.PER_CENT
        if self._records is None:
            return Numbers(values, forms)
        return Numbers(values[self._records], forms[self._records])

    def lists(self, column: int) -> tuple[Integers, Integers, Floats]:
        """Where each row's list starts in an array of all items, its length, and that array."""
        lengths, items = self.stored.lists(column)
        starts = np.cumsum(np.maximum(lengths, 0)) - np.maximum(lengths, 0)
        rows = slice(None) if self._records is None else self._records
        return starts[rows], lengths[rows], items

    def _record(self, row: int) -> int:
        return int(row if self._records is None else self._records[row])

    def _part_of(self, row: int) -> int:
        return bisect_right(self.stored.starts, self._record(row)) - 1
