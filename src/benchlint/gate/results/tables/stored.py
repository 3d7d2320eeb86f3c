"""One DuckDB table of text, and the queries that turn its columns into arrays."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import duckdb
import numpy as np

from benchlint.gate.arrays import Floats, Integers
from benchlint.gate.results.tables.log import ReadingLog
from benchlint.gate.results.tables.numbers import Form, Numbers, says_per_cent, unusual_number
from benchlint.gate.results.tables.words import SPACES, Words, tidy

# Added as the last row of a CSV with quotes, to show whether DuckDB read to the end.
END_MARK = "\x03end"

_SNIFFED_ROWS = 10_000


class Part(NamedTuple):
    """The rows of one file, or of one sheet of a workbook."""

    log: ReadingLog
    # The number of a row in the part → its place, for a message.
    place: Callable[[int], str]


class StoredTable:
    """A table with the columns `c0`, `c1`… A record is a row's number in it."""

    def __init__(
        self, database: duckdb.DuckDBPyConnection, name: str, headings: Sequence[str]
    ) -> None:
        self.headings = headings
        self.parts: list[Part] = []
        # The first record of each part, and then the number of records.
        self.starts = [0]
        self._database, self._name = database, name
        self._words: dict[int, Words] = {}
        self._numbers: dict[tuple[int, ...], Numbers] = {}
        columns = ", ".join(f"c{at} VARCHAR" for at in range(len(headings)))
        database.execute(f"CREATE TABLE {name} (part INTEGER, {columns})")

    def __len__(self) -> int:
        return self.starts[-1]

    def append(self, parts: Sequence[Part], query: str, *parameters: object) -> None:
        """Add a query's rows: the index of each row's part, and a text for each heading."""
        (sizes,) = self._arrays(f"INSERT INTO {self._name} {query}", *parameters)
        if len(parts) > 1:
            counts = f"SELECT part, count(*) FROM {self._name} WHERE rowid >= $1 GROUP BY part"
            indexes, rows = self._arrays(counts, len(self))
            sizes = np.bincount(indexes, rows, len(parts))
        self.parts += parts
        self.starts += (len(self) + np.cumsum(sizes, dtype=int)).tolist()

    def count_end_marks(self, first_record: int) -> int:
        query = f"SELECT count(*) FROM {self._name} WHERE c0 = $1 AND rowid >= {first_record}"
        return int(self._arrays(query, END_MARK)[0][0])

    def records_with_content(self, key: int) -> Integers | None:
        """Return the records that are neither blank nor the headings again. None if that is all.

        `key` is a column whose words are needed anyway, and which is seldom blank.
        """
        is_suspect = self.words(key).mapped(lambda text: text in ("", self.headings[key], END_MARK))
        if not is_suspect.any():
            return None
        cells = ", ".join(f"trim(coalesce(c{at}, ''), $2)" for at in range(len(self.headings)))
        (dropped,) = self._arrays(
            f"SELECT record FROM (SELECT rowid AS record, * FROM {self._name} "
            "WHERE rowid IN (SELECT unnest(string_split($4, ' '))::BIGINT) OFFSET 0) "
            f"WHERE [{cells}] = $1 OR concat({cells}) IN ('', $3)",
            list(self.headings),
            SPACES,
            END_MARK,
            " ".join(map(str, np.flatnonzero(is_suspect).tolist())),
        )
        return np.delete(np.arange(len(self), dtype=np.int32), dropped) if len(dropped) else None

    def cell(self, column: int, record: int) -> str:
        query = f"SELECT coalesce(c{column}, '') FROM {self._name} WHERE rowid = {record}"
        return tidy(self._arrays(query)[0][0])

    def words(self, column: int) -> Words:
        if column not in self._words:
            cells = f"SELECT c{column} AS text, rowid::INTEGER AS index FROM {self._name}"
            texts, groups = self._indexes_by_text(cells)
            self._words[column] = Words.of_groups(groups, map(tidy, texts))
        return self._words[column]

    def numbers(self, *columns: int) -> Numbers:
        """Return arrays with a row for each record, and a column for each of `columns`."""
        numbers = self._numbers.get(columns) or self._read_numbers(columns)
        # Each file of a wide table asks for the same columns. Any other asks once.
        if len(self.parts) > 1 and len(columns) > 1:
            self._numbers[columns] = numbers
        return numbers

    def _read_numbers(self, columns: Sequence[int]) -> Numbers:
        text, index = f"c{columns[0]}", "rowid"
        if len(columns) > 1:
            text = f"unnest([{', '.join(f'c{at}' for at in columns)}])"
            index = f"rowid * {len(columns)} + unnest(range({len(columns)}))"
        # DuckDB would read `1_0` as ten.
        cells = (
            "SELECT *, if(contains(text, '_'), NULL, try_cast(replace(text, ',', '.') AS DOUBLE)) "
            f"AS number FROM (SELECT {text} AS text, {index} AS index FROM {self._name})"
        )
        values, forms = self._arrays(
            f"SELECT coalesce(number, 'nan'), (CASE WHEN text IS NULL THEN {Form.BLANK} "
            f"WHEN number IS NULL THEN {Form.UNREADABLE} WHEN contains(text, ',') "
            f"THEN {Form.WITH_COMMA} ELSE {Form.PLAIN} END)::UTINYINT FROM ({cells})"
        )
        if Form.UNREADABLE in forms:
            others = self._indexes_by_text(f"FROM ({cells}) WHERE number IS NULL")
            for written, own in zip(*others, strict=True):
                values[own], forms[own] = unusual_number(written)
        numbers = Numbers(values.reshape(-1, len(columns)), forms.reshape(-1, len(columns)))
        numbers.mark_per_cent(np.array([says_per_cent(self.headings[at]) for at in columns]))
        return numbers

    def _indexes_by_text(self, cells: str) -> list[Any]:
        """Return each `text` that a query gives, and the `index` of each row that has it."""
        return self._arrays(f"SELECT coalesce(text, ''), list(index) FROM ({cells}) GROUP BY text")

    def lists(self, column: int) -> tuple[Integers, Floats]:
        """Return the length of each record's list of numbers, and all their items.

        A blank cell has the length 0, and one that is no list of numbers has -1.
        """
        # NumPy prints an array with no commas.
        commas = rf"regexp_replace(c{column}, '([0-9.])\s+([-0-9])', '\1,\2', 'g')"
        self._database.execute(
            f"CREATE OR REPLACE TABLE lists AS SELECT coalesce(trim(c{column}), '') = '' AS blank, "
            f"try_cast(CASE WHEN contains(c{column}, ',') THEN c{column} "
            rf"ELSE regexp_replace({commas}, '\s+', '', 'g') END AS DOUBLE[]) AS items "
            f"FROM {self._name}"
        )
        (lengths,) = self._arrays(
            "SELECT if(blank, 0, coalesce(nullif(len(items), 0), -1)) FROM lists"
        )
        (items,) = self._arrays("SELECT coalesce(unnest(items), 'nan') FROM lists")
        self._database.execute("DROP TABLE lists")
        return lengths, items

    def has_decimal_commas(self) -> bool:
        found = self._arrays(
            f"SELECT bool_or(regexp_full_match(trim(coalesce(COLUMNS('^c'), '')), $1)) "
            f"FROM (FROM {self._name} LIMIT {_SNIFFED_ROWS})",
            "0,[0-9]+|[0-9]+,(?:[0-9]{1,2}|[0-9]{4,}) ?%?",
        )
        return any(column[0] for column in found)

    def _arrays(self, query: str, *parameters: object) -> list[Any]:
        return list(self._database.execute(query, parameters).fetchnumpy().values())
