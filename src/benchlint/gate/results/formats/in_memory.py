"""Records and data frames to a stored table, without importing the libraries that made them."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from benchlint.core.errors import BenchlintError
from benchlint.gate.results.formats.json_records import records_in, store_records
from benchlint.gate.results.layouts.glossary import Glossary
from benchlint.gate.results.tables.log import ReadingLog
from benchlint.gate.results.tables.staging import ParseError, Stage, numbered_records, parsing


class _ArrowStream:
    """Hides a table's type. DuckDB would import pyarrow to read one that it knows as Polars."""

    def __init__(self, table: Any) -> None:
        self._table = table

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._table.__arrow_c_stream__(requested_schema)


def read_in_memory(stage: Stage, log: ReadingLog, table: Any, glossary: Glossary) -> None:
    log.format = "a table in memory"
    if hasattr(table, "iloc") and hasattr(table, "columns"):
        _store_frame(stage, log, *_with_index_as_columns(table))
    elif hasattr(table, "__arrow_c_stream__"):
        # A stream can be read only once, and DuckDB opens it twice.
        whole = table.read_all() if hasattr(table, "read_all") else table
        _store_frame(stage, log, _ArrowStream(whole), None)
    elif isinstance(table, Mapping):
        columns = json.loads(_as_json(log, table))
        store_records(stage, log, json.dumps(records_in(log, columns, glossary)))
    elif isinstance(table, list | tuple):
        store_records(stage, log, _as_json(log, table))
    else:
        raise BenchlintError(
            f"results cannot be read from a value of the type `{type(table).__name__}`",
            "give a path, a list of dicts, or a pandas, Polars or Arrow table",
        )


def _with_index_as_columns(frame: Any) -> tuple[Any, list[str]]:
    """Give a pandas frame's columns plain names, and return their headings beside it."""
    names, index = list(map(str, frame.columns)), frame.index
    is_row_number = index.names == [None] and index.dtype.kind in "iu"
    if not is_row_number:
        names = ["" if name is None else str(name) for name in index.names] + names
        frame = frame.rename_axis([f"index{at}" for at in range(index.nlevels)])
    frame = frame.set_axis([f"c{at}" for at in range(len(frame.columns))], axis=1)
    return frame.reset_index(drop=is_row_number), names


def _store_frame(stage: Stage, log: ReadingLog, frame: object, names: Sequence[str] | None) -> None:
    try:
        with parsing():
            stage.database.register("frame", frame)
            names = stage.database.table("frame").columns if names is None else names
        stage.add([numbered_records(log)], names, "SELECT 0, COLUMNS(*)::VARCHAR FROM frame")
    except ParseError as error:
        message = f"{log.name} cannot be read: {error}"
        raise BenchlintError(message, "keep only columns of text, numbers and lists") from None
    stage.database.unregister("frame")


def _as_json(log: ReadingLog, records: object) -> str:
    try:
        return json.dumps(records, default=_as_plain_value)
    except (TypeError, ValueError, RecursionError) as error:
        message = f"{log.name} cannot be read: {error}"
        raise BenchlintError(message, "give a list of dicts whose keys are text") from None


def _as_plain_value(value: Any) -> object:
    """Convert what JSON lacks. NumPy's and PyTorch's numbers and arrays all have `tolist`."""
    if isinstance(value, Mapping):
        return dict(value)
    return value.tolist() if hasattr(value, "tolist") else str(value)
