"""Offsets in code points, and the editor's positions."""

from lsprotocol.types import Position, Range

from benchlint.core.findings import Finding
from benchlint.core.source import Source

# An encoding that a client may negotiate → its codec, and the bytes in one of its units.
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    """Converts offsets to positions and back. `source` lacks the BOM that some editors keep."""

    def __init__(self, source: Source, encoding: str, *, has_bom: bool) -> None:
        self._source = source
        self._codec, self._unit = _UNITS[encoding]
        self._bom = self._length("\ufeff") if has_bom else 0

    def _length(self, text: str) -> int:
        return len(text.encode(self._codec, "replace")) // self._unit

    def _position(self, line: int, column: int) -> Position:
        start = self._source.line_starts[line - 1]
        length = self._length(self._source.text[start : start + column - 1])
        return Position(line - 1, length + (self._bom if line == 1 else 0))

    def range(self, start: int, end: int) -> Range:
        return Range(*(self._position(*self._source.position(at)) for at in (start, end)))

    def of_finding(self, finding: Finding) -> Range:
        start = self._position(finding.line, finding.column)
        return Range(start, self._position(finding.end_line, finding.end_column))

    def offset(self, position: Position) -> int:
        if position.line >= len(self._source.line_starts):
            return len(self._source.text)
        start, end = self._source.line_span(position.line + 1)
        units = max(position.character - (self._bom if position.line == 0 else 0), 0)
        before = self._source.text[start:end].encode(self._codec, "replace")[: units * self._unit]
        return start + len(before.decode(self._codec, "ignore"))
