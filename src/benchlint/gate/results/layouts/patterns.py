"""The patterns of `--files` and `--headings`, such as `results-{shift}.csv`."""

import os
import re
from collections.abc import Callable, Sequence

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import listing, show
from benchlint.core.spelling import did_you_mean

_PIECES = re.compile(r"(\{[^{}]*\}|\*)")
# Where a word starts or ends. A digit or a mark is no part of one.
_WORD_EDGE = re.compile(r"(?<![^\W\d_])|(?![^\W\d_])")
_MOST_FIELDS = 6
_LONGEST_TEXT = 200
_LONGEST_SHIFT = 80


class Pattern:
    """Text with fields in braces, and `*` for any text that is not wanted."""

    def __init__(
        self, option: str, text: str, fields: Sequence[str], is_shift: Callable[[str], bool]
    ) -> None:
        self.text, self._is_shift = text, is_shift
        pieces = _PIECES.split(text)
        self.literal = " ".join(pieces[::2])
        self._pieces = [(piece, _field_of(piece)) for piece in pieces if piece]
        self.fields = [field for _, field in self._pieces if field is not None]
        for field in self.fields:
            if field not in fields:
                help = did_you_mean(field, fields) or f"a field is {listing(fields)}"
                raise BenchlintError(f"`{option}` has no field {show(field)}", help)
        if not self.fields or len(pieces[1::2]) > _MOST_FIELDS:
            raise BenchlintError(
                f"`{option}` needs from 1 to {_MOST_FIELDS} fields, but it is {show(text)}",
                "put a field such as `{shift}` in place of each part that varies",
            )

    def match(self, text: str) -> dict[str, str]:
        """Return each field's text, or nothing. The reading with the longest known shift wins."""
        loose = self._fields_in(text, None) if len(text) <= _LONGEST_TEXT else {}
        if "shift" not in loose:
            return loose
        edges = [match.start() for match in _WORD_EDGE.finditer(text)]
        runs = (text[at:end] for at in edges for end in edges if 0 < end - at <= _LONGEST_SHIFT)
        shifts = sorted(filter(self._is_shift, runs), key=len, reverse=True)
        return next(filter(None, (self._fields_in(text, shift) for shift in shifts)), loose)

    def match_end_of(self, path: str) -> dict[str, str]:
        parts = os.path.abspath(path).replace(os.sep, "/").split("/")
        end = "/".join(parts[-1 - self.text.count("/") :])
        # Text before the first field may be the end of a longer name.
        prefix = _PIECES.split(self.text)[0].casefold()
        for name in end, end.removesuffix(".gz"):
            start = name.casefold().find(prefix)
            if start >= 0 and (fields := self.match(name[start:])):
                return fields
        return {}

    def _fields_in(self, text: str, shift: str | None) -> dict[str, str]:
        """Match piece by piece. Only one reading is kept for each position, so it stays fast."""
        readings: dict[int, dict[str, str]] = {0: {}}
        for piece, field in self._pieces:
            further: dict[int, dict[str, str]] = {}
            for start, fields in readings.items():
                fixed = fields.get(field, shift if field == "shift" else None) if field else piece
                ends: Sequence[int]
                if piece == "*" or fixed is None:
                    stop = (text + "/").index("/", start)
                    ends = range(start + bool(field), stop + 1)
                else:
                    is_here = text[start : start + len(fixed)].casefold() == fixed.casefold()
                    ends = [start + len(fixed)] if is_here else []
                for end in ends:
                    further[end] = fields | {field: text[start:end]} if field else fields
            readings = further
        return readings.get(len(text), {})


def _field_of(piece: str) -> str | None:
    """Return the name of the field in braces. None for any other piece."""
    name = piece[1:-1].strip() if piece[0] + piece[-1] == "{}" else None
    return "seed" if name == "run" else name
