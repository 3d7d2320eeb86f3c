"""Numbers as programs, spreadsheets and people write them."""

import re
import unicodedata
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchlint.gate.arrays import Flags, Floats
from benchlint.gate.results.tables.words import tidy
from benchlint.units.quantities import parse_number

# What programs and spreadsheets write where a number could not be worked out.
_NAN = re.compile(r"[-+]?nan|n/?a|null|none|<na>|#[a-z/0]+[!?]?|[-–—]+")
_DECIMAL = re.compile(r"([-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[-+]?[0-9]+)?) *(%?)")
_PER_CENT = re.compile(r"[\s,/(\[]*(?:in )?[%％][\s)\]]*$")
_LONGEST_HEADING = 200


class Form(IntEnum):
    """How a cell in a column of numbers is written. The first two are bare numbers."""

    PLAIN = 0
    WITH_COMMA = 1
    PER_CENT = 2
    TRUE_OR_FALSE = 3
    BLANK = 4
    UNREADABLE = 5


class Numbers(NamedTuple):
    # NaN where a cell has no number.
    values: Floats
    forms: NDArray[np.uint8]

    def mark_per_cent(self, cells: Flags) -> None:
        """Give these cells' bare numbers the `%` of their heading, or of their metric's name."""
        self.forms[cells & (self.forms < Form.PER_CENT)] = Form.PER_CENT


def unusual_number(written: str) -> tuple[float, Form]:
    """Read a cell that is not a plain number to DuckDB."""
    text = unicodedata.normalize("NFKC", tidy(written)[:100]).replace("−", "-").lower()
    if number := _DECIMAL.fullmatch(text):
        form = Form.PER_CENT if number[2] else Form.WITH_COMMA if "," in text else Form.PLAIN
        return float(number[1].replace(",", ".")), form
    if text in ("true", "false"):
        return float(text == "true"), Form.TRUE_OR_FALSE
    if not text:
        return np.nan, Form.BLANK
    return np.nan, Form.PLAIN if _NAN.fullmatch(text) else Form.UNREADABLE


def number_in(text: str) -> float | None:
    """Read a number that may have a decimal comma or a `%`. None if it is not one."""
    return parse_number(text.rstrip("% ").replace(",", "."))


def is_number_text(cell: str) -> bool:
    return number_in(cell) is not None


def without_per_cent(heading: str) -> str:
    """Turn `Accuracy (%)` into `Accuracy`."""
    return _PER_CENT.sub("", heading) if len(heading) <= _LONGEST_HEADING else heading


def says_per_cent(heading: str) -> bool:
    return without_per_cent(heading) != heading


def without_float32_error(values: Floats) -> Floats:
    """Turn each value that is the float32 of a decimal of up to six digits into that decimal.

    0.8999999761581421 and 0.89999998 are 0.9. Other values, such as 0.8999999, stay as they are.
    """
    # Dividing by a number that is too small for a float32 could overflow.
    values = np.where(np.abs(values) < 1e-45, 0, values)
    with np.errstate(all="ignore"):
        suspects = np.flatnonzero(_is_near(values.astype(np.float32), values))
        written = values[suspects]
        shift = 10.0 ** np.clip(5 - np.floor(np.log10(np.abs(written))), 0, 20)
        short = np.round(written * shift) / shift
        values[suspects] = np.where(_is_near(short.astype(np.float32), written), short, written)
    return values


def _is_near(singles: NDArray[np.float32], values: Floats) -> Flags:
    """Whether each value is its float32, printed with eight digits or more."""
    return np.abs(singles - values) < 6e-9 * np.abs(values)
