"""A file of results to a stored table, by what its first bytes say that it is."""

import gzip
import json
import os
import re
import zlib
from contextlib import ExitStack
from functools import partial
from hashlib import file_digest
from io import BufferedReader, BytesIO, TextIOWrapper
from shutil import copyfileobj
from typing import BinaryIO, cast

from benchlint.core.errors import BenchlintError
from benchlint.core.files import read_stdin, read_stream, read_with
from benchlint.core.limits import MAX_RESULTS_BYTES
from benchlint.core.phrases import show
from benchlint.gate.results.formats.delimited import CUT_SHORT_HELP, heading_row, read_delimited
from benchlint.gate.results.formats.json_records import read_json
from benchlint.gate.results.layouts.glossary import Glossary
from benchlint.gate.results.tables.log import ReadingLog
from benchlint.gate.results.tables.staging import ParseError, Stage, numbered_records, parsing

_SAVE = "save the results as CSV, JSON or Parquet"
_UNPACK = "unpack it, or pack it with gzip"
# How a file starts, what that makes it, and the way out.
_OTHER_FORMATS = (
    (rb"\x80[\x02-\x05]", "a Python pickle, which could run code if it were opened", _SAVE),
    (rb"\x93NUMPY", "a NumPy array, which has no headings", _SAVE),
    (rb"ARROW1|FEA1", "an Arrow or Feather file", _SAVE),
    (rb"\x89HDF", "an HDF5 file", _SAVE),
    (rb"SQLite format", "a SQLite database", _SAVE),
    (rb"%PDF", "a PDF document", _SAVE),
    (rb"\xd0\xcf\x11\xe0", "an old or encrypted Excel workbook", "save it as `.xlsx` or CSV"),
    (rb"BZh[1-9]|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc|\x1f\x8b", "a packed file", _UNPACK),
    (rb"(?s).{257}ustar[\0 ]", "a tar archive", "unpack it, and name the files in it"),
    (rb"version https://git-lfs", "a Git LFS pointer, not the results", "run `git lfs pull`"),
    (rb"(?i)\s*<(?:!doctype|html|table|\?xml)", "a web page or XML", _SAVE),
)
_JSON = re.compile(r"""\s*(?:\{\s*(?:["'}]|\Z)|\[\s*(?:[{\[\]]|\Z))""")
_LIST_OF_SCALARS = re.compile(r'\s*\[(?:[-+0-9.eE,\s]|"[^"]*"|true|false|null)*+\]?\s*')
_JSON_BELOW = re.compile(r'\n[\[ ]*\{\s*"')
_FENCE = re.compile(r"^ {0,3}(?:```|~~~)", re.MULTILINE)
_SNIFFED_SIZE = 4096


def read_file(
    stage: Stage, log: ReadingLog, path: str, glossary: Glossary, encoding: str | None
) -> None:
    with ExitStack() as files:
        file = files.enter_context(_opened(path))
        log.sha256 = file_digest(cast(BufferedReader, file), "sha256").hexdigest()
        if _start_of(file).startswith(b"\x1f\x8b"):
            unpacked = files.enter_context(open(stage.scratch_file(), "w+b"))
            _unpack(log.name, file, unpacked)
            file, log.format = unpacked, "gzipped "
        start = _start_of(file)
        for signature, kind, help in _OTHER_FORMATS:
            if re.match(signature, start):
                raise BenchlintError(f"{log.name} is {kind}", help)
        if start.startswith(b"PAR1"):
            _read_parquet(stage, log, file)
        elif start.startswith(b"PK\3\4"):
            from benchlint.gate.results.formats.workbook import read_workbook

            read_workbook(stage, log, file.read(), glossary)
        else:
            _read_text(stage, log, file, glossary, encoding)


def refuse_unknown_encoding(encoding: str | None) -> None:
    try:
        TextIOWrapper(BytesIO(), encoding or "utf-8")
    except (LookupError, ValueError):
        message = f"`--encoding` is {show(encoding)}, which is not an encoding of text"
        help = "give a name such as `gbk`, `shift_jis` or `cp1252`"
        raise BenchlintError(message, help) from None


def _opened(path: str) -> BinaryIO:
    """Open a file that can be read more than once. Only a pipe's bytes are held in memory."""
    if path == "-":
        data = read_stdin(MAX_RESULTS_BYTES)
    elif os.path.isdir(path):
        raise BenchlintError(f"{path} is a folder", "name the files of results in it")
    elif not os.path.isfile(path):
        data = read_with(path, partial(read_stream, limit=MAX_RESULTS_BYTES))
    elif os.path.getsize(path) > MAX_RESULTS_BYTES:
        raise _too_large(path)
    else:
        return read_with(path, lambda file: open(os.dup(file.fileno()), "rb"))
    if len(data) > MAX_RESULTS_BYTES:
        raise _too_large(path)
    return BytesIO(data)


def _start_of(file: BinaryIO) -> bytes:
    """Return the first bytes, and leave the file at its start."""
    file.seek(0)
    start = file.read(_SNIFFED_SIZE)
    file.seek(0)
    return start


def _too_large(name: str) -> BenchlintError:
    message = f"{name} is larger than the limit of {MAX_RESULTS_BYTES >> 20} MiB"
    return BenchlintError(message, "split it into several files, or save it as Parquet")


def _unpack(name: str, packed: BinaryIO, unpacked: BinaryIO) -> None:
    try:
        with gzip.open(packed) as file:
            while chunk := file.read(1 << 20):
                if unpacked.tell() + len(chunk) > MAX_RESULTS_BYTES:
                    raise _too_large(f"{name}, once unpacked,")
                unpacked.write(chunk)
    except (EOFError, gzip.BadGzipFile, zlib.error):
        message = f"{name} is a damaged gzip file, or is cut short"
        raise BenchlintError(message, CUT_SHORT_HELP) from None


def _read_parquet(stage: Stage, log: ReadingLog, file: BinaryIO) -> None:
    log.format += "Parquet"
    copy, rows = stage.scratch_file(), "read_parquet($1, hive_partitioning=false)"
    with open(copy, "wb") as target:
        copyfileobj(file, target)
    try:
        with parsing():
            columns = stage.database.execute(f"FROM {rows} LIMIT 0", [copy]).description
        # pandas gives this name to an index that has none.
        names = [re.sub(r"__index_level_[0-9]+__", "", column[0]) for column in columns]
        query = f"SELECT 0, COLUMNS(*)::VARCHAR FROM {rows}"
        stage.add([numbered_records(log)], names, query, copy)
    except ParseError:
        message = f"{log.name} is a damaged Parquet file, or is cut short"
        raise BenchlintError(message, CUT_SHORT_HELP) from None


def _read_text(
    stage: Stage, log: ReadingLog, file: BinaryIO, glossary: Glossary, encoding: str | None
) -> None:
    name, detected = log.name, json.detect_encoding(_start_of(file))
    # A byte order mark wins over `--encoding`, which is given for all the files at once.
    codec = encoding if encoding and detected == "utf-8" else detected
    if codec == encoding:
        log.choices.append(f"the text as {show(encoding)}")
    text = TextIOWrapper(file, codec)
    try:
        start = text.read(_SNIFFED_SIZE)
        if not start.strip() and not text.read().strip():
            raise BenchlintError(f"{name} is empty", "write the results to it again")
        text.seek(0)
        if _JSON.match(start) or _LIST_OF_SCALARS.fullmatch(start):
            return read_json(stage, log, text.read(), glossary)
        if _FENCE.search(start):
            message = f"{name} has a Markdown code fence around its results"
            raise BenchlintError(message, "keep only the lines inside the fence")
        row = heading_row(text, glossary)
        if not row.known and _JSON_BELOW.search(start):
            message = f"{name} has other text above its JSON"
            raise BenchlintError(message, "keep only the JSON, and send logs to another file")
        text.seek(0)
        read_delimited(stage, log, text, row, name)
    except UnicodeError:
        file.seek(0)
        raise _undecodable(name, file.read(), codec) from None
    finally:
        text.detach()


def _undecodable(name: str, data: bytes, codec: str) -> BenchlintError:
    line = 1
    try:
        data.decode(codec)
    except UnicodeDecodeError as error:
        line += data.count(b"\n", 0, error.start)
        if error.reason.startswith(("unexpected end", "truncated", "incomplete")):
            message = f"{name}:{line}: the file ends in the middle of a character"
            help = f"{CUT_SHORT_HELP}, or name its encoding with `--encoding`"
            return BenchlintError(message, help)
    except UnicodeError:
        pass
    return BenchlintError(
        f"{name}:{line}: this is not {codec.removesuffix('-sig').upper()}",
        "save the file as UTF-8, or name its encoding, such as `--encoding gbk` or `cp1252`",
    )
