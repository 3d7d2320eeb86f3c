"""One line a finding."""

from benchlint.core.findings import Finding
from benchlint.reporters.painter import Painter, page
from benchlint.reporters.run import Run
from benchlint.reporters.summary import summary
from benchlint.reporters.text import headline


def render(run: Run, paint: Painter) -> str:
    return page([*(line_for(finding, paint) for finding in run.findings), *summary(run, paint)])


def line_for(finding: Finding, paint: Painter) -> str:
    return f"{paint(finding.place, 'bold')}: {headline(finding, paint)} {paint(finding.message)}"
