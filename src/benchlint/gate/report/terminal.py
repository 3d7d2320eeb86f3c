"""The decision in a terminal."""

import shutil
from collections.abc import Iterator
from io import StringIO
from typing import TextIO

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from benchlint.core.phrases import printable
from benchlint.gate.decision import Decision
from benchlint.gate.report.notes import method_notes, reading_notes
from benchlint.gate.report.summary import details, summarise
from benchlint.gate.report.table import BLANK, Table
from benchlint.reporters.painter import Painter, defused

_STYLES = {"pass": "green", "warn": "yellow", "undecided": "bold yellow", "block": "bold red"}
_UNBOUNDED = 10_000
_MOST_CELLS = 200


def render(decision: Decision, stream: TextIO | None) -> str:
    paint, page = Painter.of(stream) if stream else Painter(), StringIO()
    console = Console(
        file=page,
        force_terminal=paint.has_colour,
        force_jupyter=False,
        color_system="standard" if paint.has_colour else None,
        width=shutil.get_terminal_size().columns if stream and stream.isatty() else _UNBOUNDED,
    )
    lines = box.SIMPLE_HEAD if paint.encoding.lower().startswith("utf") else box.ASCII2

    def say(sentences: list[str]) -> None:
        for sentence in sentences:
            console.print(Text(printable(sentence)))

    def show(tables: list[Table]) -> None:
        for table in tables:
            for at, part in enumerate(_laid_out(table, lines, console.width)):
                title = f"{table.title}, continued" if at else table.title
                console.print(Text("\n" + printable(title), "bold"), part, sep="\n")

    summary = summarise(decision)
    words, tone = summary.headline
    console.print(Text.assemble((words, f"bold {_STYLES[tone]}"), "  ", printable(summary.lead[0])))
    say(summary.lead[1:])
    show(summary.tables)
    if summary.advice:
        console.print(Text("\nWhat to do", "bold"))
        say(summary.advice)
    tables, too_many = details(decision, _MOST_CELLS)
    show(tables)
    say(["", *too_many, *reading_notes(decision), *method_notes(decision)])
    return defused("".join(line.rstrip() + "\n" for line in page.getvalue().splitlines()))


def _laid_out(table: Table, lines: box.Box, width: int) -> Iterator[RichTable]:
    """Yield the table or, if it could fit only by breaking numbers apart, several narrower ones."""
    columns = [
        [printable(heading), *(printable(row[at].words) for row in table.rows)]
        for at, heading in enumerate(table.headings)
    ]
    least = [
        min(max(cell_len(word) for text in column for word in text.split(" ")), width // 3)
        for column in columns
    ]
    gap = 2 if lines is box.SIMPLE_HEAD else 3
    # The columns before `n` name the row, so each part repeats them.
    names = list(range(table.headings.index("n") if "n" in table.headings else 1))
    parts: list[list[int]] = [[]]
    for at in range(len(names), len(columns)):
        if parts[-1] and sum(least[each] + gap for each in (*names, *parts[-1], at)) > width + gap:
            parts.append([])
        parts[-1].append(at)
    for part in parts:
        laid_out = RichTable(box=lines, show_edge=False, pad_edge=False, collapse_padding=True)
        spare = width + gap - sum(least[at] + gap for at in names + part)
        for at in names + part:
            extra = max(min(max(map(cell_len, columns[at])) - least[at], spare), 0)
            spare -= extra
            laid_out.add_column(Text(columns[at][0]), overflow="fold", width=least[at] + extra)
        for row in table.rows:
            if part is parts[0] or any(row[at].words != BLANK for at in part):
                texts = (row[at] for at in names + part)
                laid_out.add_row(
                    *(Text(printable(text), _STYLES.get(tone, "")) for text, tone in texts)
                )
        yield laid_out
