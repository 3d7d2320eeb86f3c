"""One DuckDB table of text, and the queries that turn its columns into arrays."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import duckdb
import numpy as np
from numpy.typing import NDArray

from benchlint.gate.arrays import Floats, Integers
from benchlint.gate.results.tables.account import Account
from benchlint.gate.results.tables.words import Words

# A row that starts with this is ours, not the user's.
END_MARK = "\x03end"

_SPACES = " \t\n\u00a0\u202f\u3000\ufeff"
# A spreadsheet keeps `'=x` as text, and `benchlint export` writes such names that way.
_KEPT_AS_TEXT = re.compile(r"\A'(?=[-=+@])")
# What programs and spreadsheets write where a number could not be worked out.
_NAN = re.compile(r"[-+]?nan|n/?a|null|none|<na>|#[a-z/0]+[!?]?|[-–—]+")
_DECIMAL = re.compile(r"([-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[-+]?[0-9]+)?) *(%?)")
_TRUTHS = {"true": 1.0, "false": 0.0}
_ROWS_THAT_SHOW_HABITS = 10_000


class Form(IntEnum):
    """How a cell in a column of numbers is written."""

    PLAIN = 0
    WITH_COMMA = 1
    PER_CENT = 2
    TRUE_OR_FALSE = 3
    BLANK = 4
    UNREADABLE = 5


class Numbers(NamedTuple):
    # NaN where a cell has no number.
    values: Floats
    forms: NDArray[np.uint8]


class Part(NamedTuple):
    """The rows of one file, or of one sheet of a workbook."""

    account: Account
    place: Callable[[int], str]


def tidy(text: str) -> str:
    text = text.strip(_SPACES)
    return _KEPT_AS_TEXT.sub("", text) if text.startswith("'") else text


def _unusual_number(written: str) -> tuple[float, Form]:
    """Read a cell that is not a plain number to DuckDB."""
    text = unicodedata.normalize("NFKC", tidy(written)[:100]).replace("−", "-").lower()
    if number := _DECIMAL.fullmatch(text):
        form = Form.PER_CENT if number[2] else Form.WITH_COMMA if "," in text else Form.PLAIN
        return float(number[1].replace(",", ".")), form
    if text in _TRUTHS:
        return _TRUTHS[text], Form.TRUE_OR_FALSE
    if not text:
        return np.nan, Form.BLANK
    return np.nan, Form.PLAIN if _NAN.fullmatch(text) else Form.UNREADABLE


class Stored:
    """Its columns are `c0`, `c1`… A record is a row's number in the table."""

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

    def append(self, parts: Sequence[Part], query: str, parameters: Sequence[object]) -> None:
        added = self._database.execute(f"INSERT INTO {self._name} {query}", parameters).fetchall()
        sizes = {0: added[0][0]}
        if len(parts) > 1:
            counts = (
                f"SELECT part, count(*) FROM {self._name} WHERE rowid >= {len(self)} GROUP BY part"
            )
            sizes = dict(self._database.execute(counts).fetchall())
        for index, part in enumerate(parts):
            self.parts.append(part)
            self.starts.append(len(self) + sizes.get(index, 0))

    def count_end_marks(self, first_record: int) -> int:
        query = f"SELECT count(*) FROM {self._name} WHERE c0 = $1 AND rowid >= {first_record}"
        return int(self._arrays(query, END_MARK)[0][0])

    def rows_with_content(self, key: int) -> Integers | None:
        """The records that are neither blank nor the headings again. None if that is all.

        `key` is a column whose words are needed anyway, and which is seldom blank.
        """
        suspects = np.flatnonzero(
            self.words(key).mapped({"", self.headings[key], END_MARK}.__contains__)
        )
        if not len(suspects):
            return None
        cells = ", ".join(f"trim(coalesce(c{at}, ''), $2)" for at in range(len(self.headings)))
        (dropped,) = self._arrays(
            f"SELECT record FROM (SELECT rowid AS record, * FROM {self._name} "
            "WHERE rowid IN (SELECT unnest(string_split($4, ' '))::BIGINT) OFFSET 0) "
            f"WHERE [{cells}] = $1 OR concat({cells}) IN ('', $3)",
            list(self.headings),
            _SPACES,
            END_MARK,
            " ".join(map(str, suspects.tolist())),
        )
        return np.delete(np.arange(len(self), dtype=np.int32), dropped) if len(dropped) else None

    def cell(self, column: int, record: int) -> str:
        query = f"SELECT coalesce(c{column}, '') FROM {self._name} WHERE rowid = {record}"
        return tidy(self._arrays(query)[0][0])

    def words(self, column: int) -> Words:
        if column not in self._words:
            cells = f"SELECT c{column} AS text, rowid::INTEGER AS index FROM {self._name}"
            texts, indexes = self._indexes_by_text(cells)
            codes = np.empty(len(self), np.min_scalar_type(len(texts)))
            for code, own in enumerate(indexes):
                codes[own] = code
            self._words[column] = Words(texts, codes).rewritten(tidy)
        return self._words[column]

    def numbers(self, columns: Sequence[int]) -> Numbers:
        """Each array has a row for each record, and a column for each of `columns`."""
        key = tuple(columns)
        if key not in self._numbers:
            self._numbers[key] = self._read_numbers(columns)
        # Each file of a wide table asks for the same columns. Any other asks once.
        is_asked_again = len(self.parts) > 1 and len(columns) > 1
        return self._numbers[key] if is_asked_again else self._numbers.pop(key)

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
                values[own], forms[own] = _unusual_number(written)
        return Numbers(values.reshape(-1, len(columns)), forms.reshape(-1, len(columns)))

    def _indexes_by_text(self, cells: str) -> tuple[list[str], list[Integers]]:
        """Each `text` that a query gives, and the `index` of each row that has it."""
        query = f"SELECT coalesce(text, ''), list(index) FROM ({cells}) GROUP BY text"
        texts, indexes = self._arrays(query)
        return texts.tolist(), indexes

    def lists(self, column: int) -> tuple[Integers, Floats]:
        """The length of each record's list of numbers, and all their items.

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
            f"FROM (FROM {self._name} LIMIT {_ROWS_THAT_SHOW_HABITS})",
            "0,[0-9]+|[0-9]+,(?:[0-9]{1,2}|[0-9]{4,}) ?%?",
        )
        return any(column[0] for column in found)

    def _arrays(self, query: str, *parameters: object) -> list[Any]:
        return list(self._database.execute(query, parameters).fetchnumpy().values())
