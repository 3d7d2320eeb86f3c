"""A categorical column: text with few distinct values, each of which is looked at once."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchlint.gate.arrays import Flags, Integers

# What programs and spreadsheets write for a missing value, and nobody uses as a name.
NO_VALUE = frozenset(("", "nan", "NaN", "NAN", "NA", "<NA>", "N/A", "#N/A", "NULL"))
# `NA` may be a bucket, such as North America.
NO_SEVERITY = NO_VALUE - {"NA"}
# A note below a table, such as `Source: the nightly run`.
FOOTNOTE = re.compile(r": |(?: \S+){3}|\A#")
SPACES = " \t\n\u00a0\u202f\u3000\ufeff"

_WHOLE = re.compile(r"([-+]?[0-9]+)[.,]0+")
_TRUTHS = {"true": "1", "false": "0"}


def tidy(text: str) -> str:
    """Strip the spaces, and the apostrophe that stops a spreadsheet from running `=x`."""
    text = text.strip(SPACES)
    return text[1:] if text.startswith(("'=", "'+", "'-", "'@")) else text


def canonical_id(text: str) -> str:
    """Spell a class, id or seed one way: `3.0` is `3`, and `True` is `1`, but `a` is not `A`."""
    if text.isdigit():
        return text
    whole = _WHOLE.fullmatch(text)
    return whole[1] if whole else _TRUTHS.get(text.lower(), text)


class Words(NamedTuple):
    """The distinct texts of a column, and each row's index in them."""

    distinct: list[str]
    codes: NDArray[np.integer[Any]]

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Words":
        indexes: dict[str, int] = {}
        codes = [indexes.setdefault(text, len(indexes)) for text in texts]
        return cls(list(indexes), np.array(codes, np.min_scalar_type(len(indexes))))

    @classmethod
    def of_groups(cls, groups: Sequence[Integers], texts: Iterable[str]) -> "Words":
        """Make a column with one text for each group of rows."""
        each = cls.of(texts)
        codes = np.empty(sum(map(len, groups)), each.codes.dtype)
        for code, rows in zip(each.codes, groups, strict=True):
            codes[rows] = code
        return cls(each.distinct, codes)

    @classmethod
    def constant(cls, text: str, rows: int) -> "Words":
        return cls([text], np.zeros(rows, np.uint8))

    def at(self, row: int) -> str:
        return self.distinct[int(self.codes[row])]

    def mapped(self, meaning: Callable[[str], Any], dtype: type = bool) -> NDArray[Any]:
        """Return an array of what each row's text means."""
        meanings: NDArray[Any] = np.array(list(map(meaning, self.distinct)), dtype)[self.codes]
        return meanings

    def rewritten(self, rewrite: Callable[[str], str]) -> "Words":
        """Rewrite each text, and merge those that become equal."""
        merged = Words.of(map(rewrite, self.distinct))
        is_merged = len(merged.distinct) < len(self.distinct)
        return Words(merged.distinct, merged.codes[self.codes] if is_merged else self.codes)

    def within(self, span: slice) -> "Words":
        """Return a run of rows without copying. `distinct` keeps the texts of the others."""
        return Words(self.distinct, self.codes[span])

    def taking(self, rows: Integers | Flags) -> "Words":
        """Return some of the rows, and only the texts that they have."""
        codes = self.codes[rows]
        is_kept = np.zeros(len(self.distinct), bool)
        is_kept[codes] = True
        renumbered = (np.cumsum(is_kept) - 1).astype(codes.dtype)
        return Words([self.distinct[at] for at in np.flatnonzero(is_kept)], renumbered[codes])


def rows_alike(*columns: Words) -> list[Integers]:
    """Group the rows by their texts, in the order in which each combination first comes."""
    if not len(columns[0].codes):
        return []
    order = np.lexsort([words.codes for words in columns])
    is_new = np.zeros(len(order) - 1, bool)
    for words in columns:
        codes = words.codes[order]
        is_new |= codes[1:] != codes[:-1]
    return sorted(np.split(order, np.flatnonzero(is_new) + 1), key=lambda rows: rows[0])


def joined(*columns: Words) -> Words:
    """Join each row's texts with spaces."""
    if len(columns) == 1:
        return columns[0]
    groups = rows_alike(*columns)
    texts = (" ".join(filter(None, (words.at(rows[0]) for words in columns))) for rows in groups)
    return Words.of_groups(groups, texts)
