"""The sheets of an `.xlsx` workbook, each read as CSV would be."""

import csv
import re
import zlib
from io import BytesIO, StringIO
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from benchlint.core.errors import BenchlintError
from benchlint.core.limits import MAX_RESULTS_BYTES
from benchlint.core.phrases import plain
from benchlint.gate.results.formats.delimited import CUT_SHORT_HELP, heading_row, read_delimited
from benchlint.gate.results.layouts.glossary import Glossary
from benchlint.gate.results.tables.log import ReadingLog
from benchlint.gate.results.tables.staging import Stage

_MOST_CELLS = 20_000_000
_CELL_ADDRESS = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)([0-9]{1,9})""")


def read_workbook(stage: Stage, log: ReadingLog, data: bytes, glossary: Glossary) -> None:
    """Read every visible sheet that has known headings, and list the others as unread."""
    try:
        _refuse_unsuitable(log.name, data)
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
        texts = {
            sheet.name: _as_csv(workbook, sheet.name)
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except (BadZipFile, CalamineError, zlib.error, EOFError, NotImplementedError, RuntimeError):
        message = f"{log.name} is a damaged workbook, or is cut short"
        raise BenchlintError(message, CUT_SHORT_HELP) from None
    rows = {name: heading_row(StringIO(text), glossary) for name, text in texts.items() if text}
    if not rows:
        raise BenchlintError(f"{log.name} is empty", "write the results to it again")
    chosen = [name for name, row in rows.items() if row.known > 1]
    chosen = chosen or [max(rows, key=lambda name: rows[name].known)]
    format = f"a {log.format}workbook"
    for name in chosen:
        place = f"{log.name}[{plain(name)}]" if rows.keys() - {name} else log.name
        read_delimited(stage, log, StringIO(texts[name]), rows[name], place)
    log.format = format
    others = [name for name in workbook.sheet_names if name not in chosen and texts.get(name) != ""]
    log.unread += (f"the sheet {name}" for name in others)


def _refuse_unsuitable(name: str, data: bytes) -> None:
    """Check the sizes first, since calamine holds a sheet's whole rectangle, however empty."""
    with ZipFile(BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            message = f"{name} is a zip archive, but not an `.xlsx` workbook"
            raise BenchlintError(message, "unpack it, or save the results as CSV")
        if sum(member.file_size for member in archive.infolist()) > MAX_RESULTS_BYTES:
            message = f"{name} unpacks to more than the limit of {MAX_RESULTS_BYTES >> 20} MiB"
            raise BenchlintError(message, "save the results as Parquet")
        for member in archive.infolist():
            width = height = 0
            for match in _CELL_ADDRESS.finditer(archive.read(member)):
                width, height = max(width, _column_number(match[1])), max(height, int(match[2]))
            if width * height > _MOST_CELLS:
                raise BenchlintError(
                    f"{name} has a sheet that spans more than the limit of {_MOST_CELLS:,} cells",
                    "delete any cells far from the table, or save the results as CSV",
                )


def _column_number(letters: bytes) -> int:
    places = enumerate(reversed(letters.upper()[:4]))
    return int(sum((letter - ord("A") + 1) * 26**place for place, letter in places))


def _as_csv(workbook: CalamineWorkbook, sheet: str) -> str:
    """Write a line for each row, so that both have one number. An empty sheet gives nothing."""
    found = workbook.get_sheet_by_name(sheet, load_merged_cells=True)
    rows = found.to_python(skip_empty_area=False)
    # Only the first of some merged cells holds their value.
    for (top, left), (bottom, right) in found.merged_cell_ranges or ():
        for row in rows[top : bottom + 1]:
            row[left : right + 1] = rows[top][left : left + 1] * len(row[left : right + 1])
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_as_text, row) for row in rows)
    return text.getvalue() if text.getvalue().strip(',"\n') else ""


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return " ".join(str(cell).splitlines())
