"""CSV, TSV, JSON, JSON Lines and Parquet to a table."""

import csv
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from io import StringIO
from itertools import islice
from tempfile import TemporaryDirectory

import duckdb

from benchlint.errors import CannotRun
from benchlint.files import read_bounded, read_stream
from benchlint.gate.results.table import Table
from benchlint.limits import MAX_RESULTS_BYTES
from benchlint.source import Source

# How many of a line's cells are headings that the caller knows.
Recogniser = Callable[[Sequence[str]], int]

_DELIMITERS = ",;\t|"
_MOST_TITLE_LINES = 100
_MOST_COLUMNS = 20_000
_OFFLINE = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
_SPACES = "' \t\u00a0'"


@contextmanager
def open_table(name: str, recognise: Recogniser) -> Iterator[Table]:
    with (
        TemporaryDirectory() as folder,
        duckdb.connect(config={**_OFFLINE, "temp_directory": folder}) as database,
    ):
        database.execute("SET enable_progress_bar = false")
        # DuckDB reads a copy, because it would take a user's path for a pattern or a URL.
        reader = _Reader("<stdin>" if name == "-" else name, database, os.path.join(folder, "copy"))
        table = reader.read(_bytes_of(name), recognise)
        yield table


def _bytes_of(name: str) -> bytes:
    read = partial(read_stream, limit=MAX_RESULTS_BYTES)
    is_too_large = os.path.isfile(name) and os.path.getsize(name) > MAX_RESULTS_BYTES
    data = (
        b"" if is_too_large else read(sys.stdin.buffer) if name == "-" else read_bounded(name, read)
    )
    if is_too_large or len(data) > MAX_RESULTS_BYTES:
        message = f"{name} is larger than the limit of {MAX_RESULTS_BYTES >> 20} MiB"
        raise CannotRun(message, "split it into several files, or save it as Parquet")
    return data


class _Reader:
    def __init__(self, file: str, database: duckdb.DuckDBPyConnection, copy: str) -> None:
        self.file = file
        self.database = database
        self.copy = copy

    def read(self, data: bytes, recognise: Recogniser) -> Table:
        if data.startswith(b"PAR1"):
            return self._parquet(data)
        if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
            raise CannotRun(f"{self.file} is a workbook or an archive", "save or unpack it as CSV")
        try:
            text = StringIO(Source.decode(self.file, data).text, newline=None).read()
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise CannotRun(
                f"{self.file}:{line}: this is not UTF-8", "save the file as UTF-8"
            ) from None
        if not text.strip():
            raise CannotRun(f"{self.file} is empty")
        is_json = re.match(r'\s*(?:\{\s*["}]|\[\s*[{\[\]])', text)
        return self._json(text) if is_json else self._delimited(text, recognise)

    def _load(self, data: bytes, query: str) -> None:
        with open(self.copy, "wb") as file:
            file.write(data)
        self.database.execute(f"CREATE TABLE raw AS {query}", [self.copy])

    def _table(
        self, headings: Sequence[str], columns: Sequence[str], place: Callable[[int], str]
    ) -> Table:
        """`columns` are expressions over the table `raw`. Blank rows are left out."""
        if not 0 < len(columns) <= _MOST_COLUMNS:
            raise CannotRun(f"{self.file} has {len(columns):,} columns, not 1 to {_MOST_COLUMNS:,}")
        texts = (
            f"trim(coalesce({column}::VARCHAR, ''), {_SPACES}) AS c{index}"
            for index, column in enumerate(columns)
        )
        self.database.execute(
            f"CREATE TABLE cells AS FROM (SELECT raw.rowid AS record, {', '.join(texts)} FROM raw) "
            "WHERE concat(*COLUMNS('^c')) != ''; DROP TABLE raw"
        )
        return Table(self.file, self.database, [heading.strip() for heading in headings], place)

    def _record(self, record: int) -> str:
        return f"{self.file}, record {record + 1}"

    def _parquet(self, data: bytes) -> Table:
        try:
            self._load(data, "FROM read_parquet($1)")
        except duckdb.Error:
            raise CannotRun(f"{self.file} is a damaged or incomplete Parquet file") from None
        headings = self.database.table("raw").columns
        return self._table(headings, [f"#{at + 1}" for at in range(len(headings))], self._record)

    def _json(self, text: str) -> Table:
        size = max(len(data := text.encode()), 1 << 24)
        try:
            self._load(
                data, f"FROM read_json_objects($1, format='auto', maximum_object_size={size})"
            )
        except duckdb.Error:
            raise CannotRun(f"{self.file}{_json_fault(text)}: this is not valid JSON") from None
        # The records may stand in a list under one key, as in {"results": [...]}.
        lists = self.database.execute(
            "SELECT item FROM (SELECT unnest(json_extract(json, '$.*')) AS item FROM raw "
            "WHERE (SELECT count(*) FROM raw) = 1) WHERE json_type(item, '$[0]') = 'OBJECT'"
        ).fetchall()
        if len(lists) == 1:
            query = "CREATE OR REPLACE TABLE raw AS SELECT unnest(json_extract($1, '$[*]')) AS json"
            self.database.execute(query, lists[0])
        odd = "SELECT min(rowid) FROM raw WHERE json_type(json) != 'OBJECT'"
        if (record := self.database.execute(odd).fetchall()[0][0]) is not None:
            help = 'write each as {"shift": "fog", "severity": 1, "accuracy": 0.9}'
            raise CannotRun(f"{self._record(record)}: this is not an object", help)
        keys = "SELECT DISTINCT unnest(json_keys(json)) AS key FROM raw ORDER BY key"
        headings = [key for (key,) in self.database.execute(keys).fetchall()]
        pointers = ["/" + key.replace("~", "~0").replace("/", "~1") for key in headings]
        self.database.execute(
            "CREATE OR REPLACE TABLE raw AS SELECT json_extract_string(json, $1) AS row FROM raw",
            [pointers or ["/"]],
        )
        return self._table(
            headings, [f"row[{at + 1}]" for at in range(len(headings))], self._record
        )

    def _delimited(self, text: str, recognise: Recogniser) -> Table:
        above, delimiter, headings = _heading_row(text, recognise)
        body = text.split("\n", above)[-1].rstrip("\n") + "\n"

        @cache
        def lines() -> list[int]:
            return [above + line for line in _record_lines(body, delimiter)]

        # One column more than there are headings catches the half of a number that a comma split.
        types = {f"f{at}": "VARCHAR" for at in range(len(headings) + 1)}
        try:
            self._load(
                body.encode(),
                f"FROM read_csv($1, columns={types}, delim='{delimiter}', quote='\"', "
                "escape='\"', header=false, auto_detect=false, null_padding=true, parallel=false)",
            )
        except duckdb.Error as error:
            found = re.search(r"Line: ([0-9]+)", str(error))
            place = f"{self.file}:{above + int(found[1])}" if found else self.file
            cause = (
                "more cells than there are headings"
                if "Number of Columns" in str(error)
                else "a quote that is not closed"
            )
            raise CannotRun(f"{place}: this row has {cause}") from None
        # The headings, and their repeats in files that were joined end to end.
        row = f"concat_ws('|', {', '.join(types)})"
        self.database.execute(
            f"UPDATE raw SET {', '.join(f'{name} = NULL' for name in types)} "
            f"WHERE {row} = (SELECT {row} FROM raw WHERE rowid = 0)"
        )
        table = self._table(
            [*headings, ""],
            list(types),
            lambda at: f"{self.file}:{lines()[min(at, len(lines()) - 1)]}",
        )
        table.refuse_any(
            ~table.numbers(len(headings)).is_blank,
            lambda row: "this row has more cells than there are headings",
            "if a comma is a decimal point, put the number in quotes or separate cells with `;`",
        )
        return table


def _heading_row(text: str, recognise: Recogniser) -> tuple[int, str, list[str]]:
    """The number of lines above the headings, their delimiter, and the headings.

    DuckDB's own sniffer takes a file with one bad row for a single column, and so cannot name it.
    """
    rows = []
    for number, line in enumerate(islice(StringIO(text[: 1 << 22]), _MOST_TITLE_LINES)):
        for delimiter in _DELIMITERS:
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
                rows.append((number, delimiter, [cell.strip() for cell in cells] or [""]))
    return max(rows, key=lambda row: (recognise(row[2]), len(row[2]) > 1), default=(0, ",", [""]))


def _record_lines(body: str, delimiter: str) -> Iterator[int]:
    """The line of each record. DuckDB counts records, and passes over empty lines."""
    reader, line = csv.reader(StringIO(body), delimiter=delimiter), 1
    with suppress(csv.Error):
        for record in reader:
            if record:
                yield line
            line = reader.line_num + 1


def _json_fault(text: str) -> str:
    """The line at which JSON, or JSON Lines, stops making sense."""
    import json

    decoder, gap, at = json.JSONDecoder(), re.compile(r"\s*"), 0
    try:
        while (found := gap.match(text, at)) and found.end() < len(text):
            _, at = decoder.raw_decode(text, found.end())
    except (ValueError, RecursionError) as error:
        return f":{error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
    return ""
