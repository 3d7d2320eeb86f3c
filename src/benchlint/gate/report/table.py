"""A table of words, which the text, Markdown and HTML forms each lay out in their own way."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

BLANK = "–"


class Text(NamedTuple):
    words: str
    # A verdict, `warn`, or empty.
    tone: str = ""


# A heading → its text in this row. None is a value that does not apply.
Row = Mapping[str, Text | str | None]


class Table(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[Text]]

    @classmethod
    def of(cls, title: str, rows: Iterable[Row], total: int = 0) -> "Table":
        """Leave out each column that applies to no row. `total` counts rows that were cut too."""
        rows = list(rows)
        headings = [key for key in (rows or [{}])[0] if any(row[key] is not None for row in rows)]
        texts = [[_as_text(row[key]) for key in headings] for row in rows]
        cut = f" (the first {len(rows):,} of {total:,})" if total > len(rows) else ""
        return cls(title + cut, headings, texts)


def _as_text(value: Text | str | None) -> Text:
    return value if isinstance(value, Text) else Text(value or BLANK)
