"""The decision as Markdown, for a pull request."""

from benchlint.gate.report.summary import Summary
from benchlint.gate.report.wording import Text
from benchlint.reporters.markup import escaped
from benchlint.reporters.painter import page


def _cell(text: Text) -> str:
    return f"**{escaped(text.words)}**" if text.tone not in ("", "pass") else escaped(text.words)


def render(summary: Summary) -> str:
    lines = [f"## Robustness gate: {summary.headline.words}", ""]
    lines += [f"- {escaped(line)}" for line in summary.lead]
    for grid in summary.grids:
        rows = [
            grid.headings,
            ["---"] * len(grid.headings),
            *(map(_cell, row) for row in grid.rows),
        ]
        lines += [
            "",
            f"### {escaped(grid.title)}",
            "",
            *(f"| {' | '.join(row)} |" for row in rows),
        ]
    return page([*lines, "", *(f"- {escaped(note)}" for note in summary.notes)])
