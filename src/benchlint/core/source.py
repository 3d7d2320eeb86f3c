"""Text, and the two ways to name a place in it: spans and key paths."""

import codecs
import json
import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

KeyPath = tuple[str | int, ...]


class Span(NamedTuple):
    """Offsets in code points. The end is exclusive."""

    start: int
    end: int


class Edit(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Source:
    """A file's text without its BOM.

    `path` is where the file lives, if anywhere. Paths inside the text are relative to it.
    """

    name: str
    text: str
    path: str | None = None
    encoding: str = "utf-8"

    @classmethod
    def decode(cls, name: str, data: bytes, path: str | None = None) -> "Source":
        encoding: str = json.detect_encoding(data)
        text = data.decode(encoding)
        # Python's codecs forget the byte order, which a fix has to write back.
        if data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
            encoding += "-be-sig"
        return cls(name, text, path, encoding)

    def encode(self) -> bytes:
        codec = self.encoding.removesuffix("-sig")
        return (self.text if codec == self.encoding else "\ufeff" + self.text).encode(codec)

    @cached_property
    def line_starts(self) -> list[int]:
        """The offset of each line. Only LF, CRLF and CR end one."""
        *ended, _ = self.text.replace("\r\n", " \n").replace("\r", "\n").split("\n")
        return [0, *accumulate([len(line) + 1 for line in ended])]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both from 1."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def line_at(self, offset: int) -> int:
        """The number of the line that holds an offset."""
        return bisect_right(self.line_starts, offset)

    def line_around(self, offset: int) -> Span:
        """The line that holds an offset, without its ending."""
        return self.line_span(self.line_at(offset))

    def line_span(self, line: int) -> Span:
        """A line without its ending."""
        starts = self.line_starts
        start, end = starts[line - 1], starts[line] if line < len(starts) else len(self.text)
        while end > start and self.text[end - 1] in "\r\n":
            end -= 1
        return Span(start, end)


def span_holding(spans: Sequence[Span], offset: int) -> Span | None:
    """The span that holds an offset, among some that are in order and do not overlap."""
    at = bisect_right(spans, (offset, math.inf)) - 1
    return spans[at] if at >= 0 and offset < spans[at].end else None


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Apply edits that do not overlap."""
    pieces: list[str] = []
    done = 0
    for edit in sorted(edits):
        pieces += text[done : edit.start], edit.text
        done = edit.end
    return "".join(pieces) + text[done:]


@lru_cache(maxsize=1024)
@lru_cache(maxsize=1024)
def format_path(path: KeyPath) -> str:
    """A key path as JSONPath."""
    return "$" + "".join(map(_format_step, path))


def _format_step(step: str | int) -> str:
    if isinstance(step, int):
        return f"[{step}]"
    if step.isascii() and step.isidentifier():
        return f".{step}"
    return "['" + step.replace("\\", "\\\\").replace("'", "\\'") + "']"
