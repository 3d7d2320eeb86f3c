"""The decision as Markdown, for a pull request."""

import re

from benchlint.gate.report.wording import Summary, Text
from benchlint.phrases import printable
from benchlint.reporters.painter import page

_MARKUP = re.compile(r"[\\`*\[\]<>&|~$]|(?<![^\W_])_|_(?![^\W_])")
# Code hosts make these into mentions, references and links even when they are escaped.
_LINKED = re.compile(r"(?i)[@#](?=\w)|:(?=//|[\w+-]+:)|www(?=\.)")


def _escaped(text: str) -> str:
    return _LINKED.sub("\\g<0>&#8203;", _MARKUP.sub(r"\\\g<0>", printable(text)))


def _cell(text: Text) -> str:
    return f"**{_escaped(text.words)}**" if text.tone not in ("", "pass") else _escaped(text.words)


def render(summary: Summary) -> str:
    lines = [f"## Robustness gate: {summary.headline.words}", ""]
    lines += [f"- {_escaped(line)}" for line in summary.lead]
    for grid in summary.grids:
        rows = [
            grid.headings,
            ["---"] * len(grid.headings),
            *(map(_cell, row) for row in grid.rows),
        ]
        lines += [
            "",
            f"### {_escaped(grid.title)}",
            "",
            *(f"| {' | '.join(row)} |" for row in rows),
        ]
    return page([*lines, "", *(f"- {_escaped(note)}" for note in summary.notes)])
