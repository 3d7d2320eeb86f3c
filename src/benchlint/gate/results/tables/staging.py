"""The DuckDB database that holds every input as columns of text.

Inputs with the same headings share one table, so that many small files cost no more queries
than one large file.
"""

import os
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from tempfile import TemporaryDirectory
from typing import TypeVar

import duckdb

from benchlint.core.errors import BenchlintError
from benchlint.core.files import reason_for
from benchlint.gate.results.tables.log import ReadingLog
from benchlint.gate.results.tables.stored import Part, StoredTable
from benchlint.gate.results.tables.words import tidy

_File = TypeVar("_File")
_MOST_COLUMNS = 20_000
# So DuckDB downloads no extension, and reads none of the caller's Python variables as tables.
_TURNED_OFF = (
    "autoinstall_known_extensions",
    "autoload_known_extensions",
    "python_enable_replacements",
)


class ParseError(Exception):
    """DuckDB could not read an input."""


@contextmanager
def parsing() -> Iterator[None]:
    """Raise `ParseError` for those of DuckDB's errors that an input causes."""
    try:
        yield
    except (duckdb.OutOfMemoryException, duckdb.InterruptException):
        raise
    except (duckdb.Error, UnicodeDecodeError) as error:
        raise ParseError(str(error).partition("\n")[0]) from None


class Stage:
    """A temporary database, and a folder for the working copies that DuckDB reads."""

    def __init__(self, database: duckdb.DuckDBPyConnection, folder: str) -> None:
        self.database = database
        self._folder = folder
        self._numbers = count()
        self._stored: dict[tuple[str, ...], StoredTable] = {}
        self._waiting: dict[tuple[Callable[..., None], Hashable], list[object]] = {}

    def scratch_file(self) -> str:
        """Return a path for an input's copy. DuckDB would take a user's path for a URL or glob."""
        return os.path.join(self._folder, str(next(self._numbers)))

    def add_later(
        self, load: Callable[["Stage", list[_File]], None], kind: Hashable, file: _File
    ) -> None:
        """Have `load` add all the files of one kind at once, since each query takes a while."""
        self._waiting.setdefault((load, kind), []).append(file)

    def add(
        self, parts: Sequence[Part], headings: Sequence[str], query: str, *parameters: object
    ) -> StoredTable:
        """Store a query's rows: the index of each row's part, and a text for each heading."""
        log = parts[0].log
        if not headings:
            raise BenchlintError(f"{log.name} has no records", "write the results to it again")
        if len(headings) > _MOST_COLUMNS:
            message = f"{log.name} has more columns than the limit of {_MOST_COLUMNS:,}"
            raise BenchlintError(message, "save it with only the columns that the gate reads")
        key = tuple(map(tidy, headings))
        if key not in self._stored:
            self._stored[key] = StoredTable(self.database, f"rows{next(self._numbers)}", key)
        with parsing():
            self._stored[key].append(parts, query, *parameters)
        return self._stored[key]

    def take_tables(self) -> list[StoredTable]:
        """Return all that was added since the last call."""
        waiting, self._waiting = self._waiting, {}
        for (load, _), files in waiting.items():
            load(self, files)
        stored, self._stored = self._stored, {}
        return list(stored.values())


def numbered_records(log: ReadingLog) -> Part:
    """Return the part for an input that has no lines."""
    return Part(log, lambda record: f"{log.name}, record {record + 1}")


@contextmanager
def open_stage() -> Iterator[Stage]:
    """Open a stage on which DuckDB's interrupts and lack of memory are raised as Python's own."""
    try:
        with (
            TemporaryDirectory() as folder,
            duckdb.connect(
                config={**dict.fromkeys(_TURNED_OFF, False), "temp_directory": folder}
            ) as database,
        ):
            database.execute("SET enable_progress_bar = false")
            # Memory that one query has finished with would otherwise add to the next one's.
            database.execute("SET allocator_bulk_deallocation_flush_threshold = '16MB'")
            yield Stage(database, folder)
    except duckdb.OutOfMemoryException:
        raise MemoryError from None
    except duckdb.InterruptException:
        raise KeyboardInterrupt from None
    except RuntimeError as error:
        if str(error) == "Query interrupted":
            raise KeyboardInterrupt from None
        raise
    except OSError as error:
        raise BenchlintError(
            f"cannot keep a working copy of the results: {reason_for(error)}",
            "make room in the folder for temporary files, or name another with `TMPDIR`",
        ) from None
