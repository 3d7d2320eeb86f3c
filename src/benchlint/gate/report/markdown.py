"""The decision as Markdown, which always fits a comment on a pull request."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from benchlint.gate.decision import Decision
from benchlint.gate.report.notes import method_notes
from benchlint.gate.report.provenance import inputs_table, protocol_table
from benchlint.gate.report.summary import details, summarise
from benchlint.gate.report.table import Table, Text
from benchlint.gate.report.wording import split_at_code
from benchlint.reporters.markup import escaped
from benchlint.reporters.painter import defused

# GitHub allows 65,536 characters. Counting bytes is safe however it counts them, and the rest is
# for the line that says what was left out.
_MOST_BYTES = 65_000
_MOST_CELLS = 1_000
_LONGEST_TEXT = 600
_MOST_UNFOLDED_ROWS = 12
_CUT = "Some rows are left out to fit a comment. `--report FILE.html` has them all."


class _Section(NamedTuple):
    opening: str
    # These can be cut from the end.
    lines: list[str]
    closing: str = "\n"

    def __str__(self) -> str:
        return self.opening + "".join(self.lines) + self.closing


def render(decision: Decision) -> str:
    summary = summarise(decision)
    lead = [f"- {_words(line)}\n" for line in summary.lead]
    tables, too_many = details(decision, _MOST_CELLS)
    opening = [
        _Section(f"## Robustness gate: {summary.headline.words}\n\n", lead),
        *map(_table, summary.tables),
        _bullets("### What to do\n\n", summary.advice),
    ]
    closing = [
        _table(protocol_table(decision)),
        _table(inputs_table(decision)),
        _bullets("### Notes\n\n", [*too_many, *method_notes(decision)]),
    ]
    middle = list(map(_table, tables))
    is_cut = _cut_to_fit([*opening, *closing, *middle])
    text = "".join(str(section) for section in (*opening, *middle, *closing) if section.lines)
    return f"{text}{_CUT}\n" if is_cut else text[:-1]


def _cut_to_fit(sections: list[_Section]) -> bool:
    """Drop lines until the sections fit, the later ones first. Return whether any were dropped."""
    if sum(len(str(section).encode()) for section in sections) <= _MOST_BYTES:
        return False
    room = _MOST_BYTES
    for section in sections:
        frame = len((section.opening + section.closing).encode())
        totals = accumulate((len(line.encode()) for line in section.lines), initial=frame)
        # No section may take more than half of what is left, or it would starve the rest.
        fitting = [total for total in totals if total <= room / 2][1:]
        del section.lines[len(fitting) :]
        room -= max(fitting, default=0)
    return True


def _words(text: str) -> str:
    return defused(escaped(text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"))


def _bullets(heading: str, sentences: Iterable[str]) -> _Section:
    lines = []
    for parts in map(split_at_code, sentences):
        marked = (f"`{part}`" if at % 2 else _words(part) for at, part in enumerate(parts))
        lines.append(f"- {''.join(marked)}\n")
    return _Section(heading, lines)


def _table(table: Table) -> _Section:
    def line(texts: Iterable[str]) -> str:
        return f"| {' | '.join(texts)} |\n"

    head = line(map(_words, table.headings)) + line("---" for _ in table.headings)
    rows = [line(map(_entry, row)) for row in table.rows]
    if len(rows) <= _MOST_UNFOLDED_ROWS:
        return _Section(f"### {_words(table.title)}\n\n{head}", rows)
    # Markdown is read inside `<summary>` only between blank lines.
    opening = f"<details><summary>\n\n**{_words(table.title)}**\n\n</summary>\n\n{head}"
    return _Section(opening, rows, "\n</details>\n\n")


def _entry(text: Text) -> str:
    return _words(text.words) if text.tone in ("", "pass") else f"**{_words(text.words)}**"
