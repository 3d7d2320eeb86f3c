"""CSV and TSV to a stored table.

DuckDB parses the rows. The patterns here only find the headings, and the line of a row for a
message. The `csv` module cannot do that without raising its size limit for the whole process.
"""

import os
import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

from benchlint.core.errors import BenchlintError
from benchlint.gate.results.layouts.glossary import Glossary
from benchlint.gate.results.tables.log import ReadingLog
from benchlint.gate.results.tables.staging import ParseError, Stage
from benchlint.gate.results.tables.stored import END_MARK, Part
from benchlint.gate.results.tables.words import FOOTNOTE

CUT_SHORT_HELP = "write or copy the file again"

_FORMATS = {",": "CSV", ";": "CSV (semicolons)", "\t": "TSV", "|": "CSV (vertical bars)"}
_MOST_TITLE_LINES = 100
_CHUNK = 1 << 20
_UNFINISHED_NUMBER = re.compile(r"|-|[-+]?[0-9]+[.,](?:[0-9]*[eE][-+]?)?|\[[^\]]*")


class HeadingRow(NamedTuple):
    lines_above: int
    delimiter: str
    cells: list[str]
    # How many of them mean something as headings.
    known: int


@dataclass
class _Copy:
    """The rows of one file, in UTF-8 and without what stands above them."""

    log: ReadingLog
    # The file, or the file and the sheet, for messages.
    name: str
    path: str
    headings: HeadingRow
    has_quotes: bool

    @cached_property
    def has_a_record_a_line(self) -> bool:
        """Whether no empty line or line break in quotes comes before the last record."""
        with open(self.path, "rb") as lines:
            for line in lines:
                if line == b"\n" or (self.has_quotes and line.count(b'"') % 2):
                    return lines.read().strip() in (b"", END_MARK.encode())
        return True

    @cached_property
    def lines(self) -> Sequence[int]:
        text = Path(self.path).read_text("utf-8")
        return array("I", _record_lines(self.name, text, self.headings))

    def place(self, record: int) -> str:
        """Return the file and line of a record. A negative one counts from the end."""
        if record >= 0 and self.has_a_record_a_line:
            return f"{self.name}:{self.headings.lines_above + 2 + record}"
        return f"{self.name}:{self.lines[min(record, len(self.lines) - 1)]}"


def read_delimited(
    stage: Stage, log: ReadingLog, text: TextIO, headings: HeadingRow, name: str
) -> None:
    """Store the rows below the headings. `text` must be at its start."""
    log.format += _FORMATS[headings.delimiter]
    if headings.lines_above:
        log.choices.append(f"the headings from line {headings.lines_above + 1}")
    for _ in range(headings.lines_above + 1):
        text.readline()
    has_quotes, tail = _copy_rows(text, path := stage.scratch_file())
    copy = _Copy(log, name, path, headings, has_quotes)
    if _ends_inside_a_row(tail, headings):
        # A copy with quotes has the end mark after its last row.
        last_row = -2 if has_quotes else -1
        raise BenchlintError(
            f"{copy.place(last_row)}: the file is cut short in the middle of this row",
            f"{CUT_SHORT_HELP}; if it is whole, end its last line with a line break",
        )
    stage.add_later(_load, (headings.delimiter, *headings.cells), copy)


def _load(stage: Stage, copies: list[_Copy]) -> None:
    """Store files that have the same headings."""
    headings, paths = copies[0].headings, [copy.path for copy in copies]
    parts, width = [Part(copy.log, copy.place) for copy in copies], len(headings.cells)
    # One column more than there are headings catches the half of a number that a comma split.
    types = {f"c{at}": "VARCHAR" for at in range(width + 1)}
    # The parallel reader gives up on a line break in quotes, and on a row of over 2 MB.
    room = max(4 * _CHUNK, 16 + max(map(os.path.getsize, paths)))
    for way in "parallel=true", f"parallel=false, max_line_size={room}, buffer_size={room}":
        query = (
            f"SELECT file_index, * EXCLUDE c{width} FROM read_csv($1, columns={types}, delim=$2, "
            "quote='\"', escape='\"', header=false, auto_detect=false, null_padding=true, "
            f"hive_partitioning=false, {way}) "
            f"WHERE CASE WHEN c{width} IS NULL THEN true WHEN trim(c{width}) = '' THEN true "
            "ELSE error('too wide') END"
        )
        try:
            stored = stage.add(parts, headings.cells, query, paths, headings.delimiter)
        except ParseError:
            continue
        marks = sum(copy.has_quotes for copy in copies)
        if not marks or marks == stored.count_end_marks(stored.starts[-1 - len(parts)]):
            return
        break
    # `copy.lines` raises a better refusal if it finds the faulty row.
    names = [copy.name for copy in copies if copy.lines]
    raise BenchlintError(f"{' or '.join(names)} cannot be read as CSV", "save it again")


def _copy_rows(text: TextIO, path: str) -> tuple[bool, str]:
    """Copy the rest of the text. Return whether it has quotes, and its last part."""
    has_quotes, before, last = False, "", "\n"
    with open(path, "w", encoding="utf-8", newline="") as copy:
        while chunk := text.read(_CHUNK):
            copy.write(chunk)
            has_quotes, before, last = has_quotes or '"' in chunk, last, chunk
        # After a quote that is never closed, DuckDB silently drops the rest. The mark shows that.
        copy.write(f"\n{END_MARK}\n" if has_quotes else "\n")
    return has_quotes, before + last


def _ends_inside_a_row(tail: str, headings: HeadingRow) -> bool:
    """Whether the last line has no line break and looks cut short beside the one before it."""
    if tail.rstrip("\n").endswith("\0"):
        # A crash can leave zeros in place of what was not yet written.
        return True
    *_, before, line = tail.rsplit("\n", 2)
    is_blank = not line.strip(f'{headings.delimiter} "')
    if is_blank or FOOTNOTE.search(line[:200]) or line.count('"') % 2:
        return False
    cells = cells_of(line, headings.delimiter)
    usual = cells_of(before, headings.delimiter) if before else headings.cells
    if len(cells) != len(usual):
        return len(cells) < min(len(usual), len(headings.cells))
    is_unfinished = [bool(_UNFINISHED_NUMBER.fullmatch(row[-1])) for row in (cells, usual)]
    return is_unfinished == [True, False] and bool(re.match(r"[-\[0-9]", usual[-1]))


def heading_row(text: TextIO, glossary: Glossary) -> HeadingRow:
    """Find the line with the most known headings, above the first row of results.

    DuckDB's own sniffer takes a file with one bad row for a single column, and so cannot name it.
    """
    best = HeadingRow(0, ",", [""], 0)
    for number, line in enumerate(islice(text, _MOST_TITLE_LINES)):
        for delimiter in [each for each in _FORMATS if each in line] or [","]:
            cells = cells_of(line[:_CHUNK], delimiter)
            known = glossary.count_known(cells)
            is_like_a_row = (delimiter, len(cells), known) == (best.delimiter, len(best.cells), 0)
            if glossary.is_row_of_results(cells) or (is_like_a_row and best.known > 1):
                # Stop here: lines above the headings are dropped, and this one holds results.
                return best if any(best.cells) else HeadingRow(number, delimiter, cells, 0)
            is_wider = not best.known and len(cells) > len(best.cells)
            if known > best.known or is_wider or not any(best.cells):
                best = HeadingRow(number, delimiter, cells, known)
    return best


def _cell_pattern(delimiter: str) -> str:
    end = re.escape(delimiter)
    return rf' *+"((?:[^"]++|"")*+)" *+(?![^{end}\n])|([^{end}\n]*+)'


def cells_of(line: str, delimiter: str) -> list[str]:
    cells = re.findall(rf"{re.escape(delimiter)}(?:{_cell_pattern(delimiter)})", delimiter + line)
    return [(quoted.replace('""', '"') or bare).strip() for quoted, bare in cells]


def _record_lines(name: str, body: str, headings: HeadingRow) -> Iterator[int]:
    """Yield each record's line, and refuse a faulty one. DuckDB passes over empty lines."""
    delimiter, width = headings.delimiter, len(headings.cells)
    cell = _cell_pattern(delimiter).replace("|(", '|(?! *")(', 1)
    record = re.compile(rf"(?:{cell})(?:{re.escape(delimiter)}(?:{cell}))*\n")
    line, at = headings.lines_above + 2, 0
    while at < len(body):
        if not (match := record.match(body, at)):
            raise BenchlintError(
                f"{name}:{line}: this row has a quote that is not closed at the end of its cell",
                'put the whole cell in quotes, and write "" inside it; '
                f"if the file is cut short, {CUT_SHORT_HELP}",
            )
        if match[0].count(delimiter) >= width and any(cells_of(match[0], delimiter)[width:]):
            help = "give each column a heading"
            if delimiter == ",":
                help += "; put a number with a decimal comma in quotes"
            if not at:
                help += "; in R, write the table with `row.names=FALSE`"
            message = f"{name}:{line}: this row has more cells than there are headings"
            raise BenchlintError(message, help)
        if match[0] != "\n":
            yield line
        line, at = line + match[0].count("\n"), match.end()
