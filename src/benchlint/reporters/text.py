"""Findings as a compiler prints them: the place, the line with its span marked, and help."""

from benchlint.core.errors import BenchlintError
from benchlint.core.findings import Finding
from benchlint.reporters.painter import LEVEL_STYLES, Painter, page
from benchlint.reporters.run import Run
from benchlint.reporters.summary import summary

_FRAME = "bold blue"
_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def render(run: Run, paint: Painter) -> str:
    return page([*(framed(finding, paint) for finding in run.findings), *summary(run, paint)])


def headline(finding: Finding, paint: Painter) -> str:
    return paint(f"{finding.level}[{finding.rule}]", LEVEL_STYLES[finding.level])


def framed(finding: Finding, paint: Painter) -> str:
    style = LEVEL_STYLES[finding.level]
    before, marked, after = [part.replace("\t", "    ") for part in finding.excerpt]
    source = paint(before) + paint(marked, style) + paint(after)
    carets = " " * paint.width(before) + paint("^" * (paint.width(marked) or 1), style)
    margin = " " * len(str(finding.line))
    bar, equals = paint(f"{margin} |", _FRAME), paint(f"{margin} =", _FRAME)
    lines = [
        f"{headline(finding, paint)}: {paint(finding.message, 'bold')}",
        f"{paint(f'{margin}-->', _FRAME)} {paint(finding.place)}",
        bar,
        f"{paint(f'{finding.line} |', _FRAME)} {source}".rstrip(),
        f"{bar} {carets}",
    ]
    if finding.help:
        lines.append(f"{equals} {paint('help:', 'bold')} {paint(finding.help)}")
    if fix := finding.fix:
        label = paint("fix:" if fix.safe else "unsafe fix:", "bold green")
        lines.append(f"{equals} {label} {paint(fix.title[0].lower() + fix.title[1:])}")
    return "\n".join(lines) + "\n"


def render_refusal(refusal: BenchlintError, paint: Painter) -> str:
    lines = [framed(finding, paint) for finding in refusal.findings]
    lines.append(f"{paint('error', LEVEL_STYLES['error'])}: {paint(refusal.message, 'bold')}")
    if refusal.help:
        lines.append(f"  {paint('help:', 'bold')} {paint(refusal.help)}")
    return page(lines)


def render_diff(diff: str, paint: Painter) -> str:
    lines = (line.rstrip("\r").replace("\t", "    ") for line in diff.split("\n")[:-1])
    return "".join(paint(line, _DIFF_STYLES.get(line[:1], "")) + "\n" for line in lines)
