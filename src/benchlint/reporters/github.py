"""Workflow commands that GitHub Actions shows as annotations."""

from benchlint.core.findings import Finding
from benchlint.core.phrases import printable
from benchlint.reporters.code_hosts import with_paths
from benchlint.reporters.painter import Painter, defused
from benchlint.reporters.run import Run
from benchlint.reporters.summary import summary

_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}


def render(run: Run) -> str:
    lines = [_command(finding, path) for finding, path in with_paths(run)]
    return "\n".join([*lines, *summary(run, Painter())]) + "\n"


def _command(finding: Finding, path: str) -> str:
    where = f"file={_property(path)},line={finding.line},endLine={finding.end_line}"
    if finding.line == finding.end_line:
        where += f",col={finding.column},endColumn={finding.end_column}"
    title = _property(f"benchlint ({finding.rule})")
    # The log shows only the message, so the place is repeated in it.
    message = _data(f"{printable(finding.place)}: {finding.message_and_help}")
    return f"::{_COMMANDS[finding.level]} {where},title={title}::{defused(message)}"


def _data(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
