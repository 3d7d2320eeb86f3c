"""JSON and JSON Lines to a stored table."""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from benchlint.core.errors import BenchlintError
from benchlint.core.values import grouped
from benchlint.gate.results.formats.delimited import CUT_SHORT_HELP
from benchlint.gate.results.layouts.glossary import KEYS, Glossary
from benchlint.gate.results.tables.log import ReadingLog
from benchlint.gate.results.tables.staging import ParseError, Stage, numbered_records, parsing

_GAP = re.compile(r"\s*")
_RECORD_HELP = 'write a list of records such as {"shift": "fog", "severity": 1, "accuracy": 0.9}'
_LEAST_BUFFER = 1 << 20


def read_json(stage: Stage, log: ReadingLog, text: str, glossary: Glossary) -> None:
    start = _after_gap(text, 0)
    if text[start] == "[":
        # DuckDB takes a list that stops after a comma for a whole one.
        if not text.rstrip().endswith("]") and (fault := _fault_in(log, text)):
            raise fault
        log.format += "JSON"
        return store_records(stage, log, text)
    try:
        first, end = json.JSONDecoder().raw_decode(text, start)
    except (ValueError, RecursionError):
        raise _fault_in(log, text) or _too_complex(log) from None
    is_one_object = _after_gap(text, end) == len(text)
    log.format += "JSON" if is_one_object else "JSON Lines"
    records = json.dumps(records_in(log, first, glossary)) if is_one_object else text
    return store_records(stage, log, records)


class _Copy(NamedTuple):
    log: ReadingLog
    path: str
    # DuckDB's word for a list, or for objects one after another.
    layout: str


def store_records(stage: Stage, log: ReadingLog, text: str) -> None:
    """Store JSON that is a list of objects, or objects one after another."""
    layout = "array" if text[_after_gap(text, 0)] == "[" else "unstructured"
    copy = _Copy(log, stage.scratch_file(), layout)
    Path(copy.path).write_bytes(text.encode(errors="replace"))
    stage.add_later(_load, layout, copy)


def _load(stage: Stage, copies: list[_Copy]) -> None:
    paths = [copy.path for copy in copies]
    size = max(_LEAST_BUFFER, *map(os.path.getsize, paths))
    try:
        with parsing():
            stage.database.execute(
                "CREATE OR REPLACE TABLE objects AS SELECT file_index AS file, json "
                f"FROM read_json_objects($1, format='{copies[0].layout}', "
                f"maximum_object_size={size}, hive_partitioning=false)",
                [paths],
            )
    except ParseError:
        faults = (_fault_in(log, Path(path).read_text("utf-8")) for log, path, _ in copies)
        message = f"{' or '.join(copy.log.name for copy in copies)} is not a list of records"
        raise next(filter(None, faults), BenchlintError(message, _RECORD_HELP)) from None
    alike = grouped((tuple(keys), file) for file, keys in enumerate(_headings_of(stage, copies)))
    for keys, files in alike.items():
        pointers = ["/" + key.replace("~", "~0").replace("/", "~1") for key in keys]
        cells = ", ".join(f"cells[{at + 1}]" for at in range(len(keys)))
        query = (
            f"SELECT part, {cells} FROM (SELECT list_position($2, file) - 1 AS part, "
            "json_extract_string(json, $1) AS cells FROM objects WHERE part IS NOT NULL)"
        )
        parts = [numbered_records(copies[file].log) for file in files]
        stage.add(parts, keys, query, pointers, files)
    stage.database.execute("DROP TABLE objects")


def _headings_of(stage: Stage, copies: list[_Copy]) -> list[dict[str, None]]:
    """Return the keys of each file, in the order in which they first come."""
    shapes = stage.database.execute(
        "SELECT file, starts_with(json, '{'), json_keys(json), min(rowid) AS first "
        "FROM objects GROUP BY ALL ORDER BY first"
    ).fetchall()
    headings: list[dict[str, None]] = [{} for _ in copies]
    starts: dict[int, int] = {}
    for file, is_object, keys, record in shapes:
        start = starts.setdefault(file, record)
        place = numbered_records(copies[file].log).place(record - start)
        if not is_object:
            raise BenchlintError(f"{place}: this is not an object", _RECORD_HELP)
        if len(set(keys)) < len(keys):
            raise BenchlintError(f"{place}: this record has a key twice", "keep one of them")
        headings[file] |= dict.fromkeys(keys)
    return headings


def records_in(log: ReadingLog, whole: Mapping[str, Any], glossary: Glossary) -> list[Any]:
    """Return the records in an object that wraps a list of them, or is a table from pandas."""
    kinds = set(map(type, whole.values()))
    lists = [each for each in whole.values() if isinstance(each, list) and each]
    wrapped = [each for each in lists if all(isinstance(item, dict) for item in each)]
    if len(wrapped) == 1:
        shared = {key: value for key, value in whole.items() if glossary.meanings(key) & {*KEYS}}
        return [shared | record for record in wrapped[0]]
    if kinds == {dict}:
        inner = list(dict.fromkeys(key for each in whole.values() for key in each))
        if glossary.count_known(inner) > glossary.count_known(list(whole)):
            return [{"": name} | record for name, record in whole.items()]
        return [{"": row} | {key: each.get(row) for key, each in whole.items()} for row in inner]
    if kinds != {list}:
        return [whole]
    try:
        names, rows = list(whole), zip(*whole.values(), strict=True)
        if whole.keys() >= {"columns", "data"}:
            names, rows = list(map(str, whole["columns"])), whole["data"]
        return [dict(zip(names, row, strict=True)) for row in rows]
    except (ValueError, TypeError):
        message = f"{log.name} has columns of different lengths"
        raise BenchlintError(message, _RECORD_HELP) from None


def _after_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _fault_in(log: ReadingLog, text: str) -> BenchlintError | None:
    """Return the refusal that says where JSON, or JSON Lines, stops making sense."""
    decoder, at = json.JSONDecoder(), 0
    try:
        while (at := _after_gap(text, at)) < len(text):
            _, at = decoder.raw_decode(text, at)
    except json.JSONDecodeError as error:
        place, rest = f"{log.name}:{error.lineno}", text[error.pos :].strip("\0 \n")
        if rest.startswith("'"):
            message = f"{place}: this is Python's notation, not JSON"
            return BenchlintError(message, "write the file with `json.dump`")
        if not re.search(r"[\n}\]]", rest):
            message = f"{place}: the JSON stops before it is complete, so the file is cut short"
            return BenchlintError(message, CUT_SHORT_HELP)
        return BenchlintError(f"{place}: this is not valid JSON", _RECORD_HELP)
    except (ValueError, RecursionError):
        return _too_complex(log)
    return None


def _too_complex(log: ReadingLog) -> BenchlintError:
    message = f"{log.name} has JSON that is nested too deeply, or a number that is too long"
    return BenchlintError(message, _RECORD_HELP)
