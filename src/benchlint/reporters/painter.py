"""Colour and width in a terminal, by rich. Plain ASCII output never has to import it."""

import os
import re
from dataclasses import dataclass
from functools import cache
from typing import TextIO

from benchlint.core.patterns import regex
from benchlint.core.phrases import printable

LEVEL_STYLES = {"error": "bold red", "warning": "bold yellow", "info": "bold cyan"}

# CI runners obey `::command::` at the start of a line and `##[command]` anywhere in it.
_RUNNER_COMMAND = regex(r"^([^\S\n]*:)(?=:)|(##)(?=(?:vso)?\[)", re.MULTILINE)


@dataclass(frozen=True)
class Painter:
    """Styles text for one stream. The default is for a file, with no colour."""

    has_colour: bool = False
    encoding: str = "utf-8"

    @classmethod
    def of(cls, stream: TextIO) -> "Painter":
        has_colour = False
        if not os.environ.get("NO_COLOR") and (stream.isatty() or os.environ.get("FORCE_COLOR")):
            from rich.console import Console

            console = Console(file=stream)
            has_colour = console.color_system is not None and not console.legacy_windows
        return cls(has_colour, stream.encoding or "utf-8")

    def __call__(self, text: str, style: str = "") -> str:
        """Style one line of text, with its control characters made visible."""
        # This runs many times for each finding, and nearly all text is printable as it is.
        text = text if text.isprintable() else printable(text)
        if not (self.has_colour and style and text):
            return text
        before, after = _escape_codes(style)
        return before + text + after

    def width(self, text: str) -> int:
        """Return how many columns of the terminal the text takes up."""
        text = printable(text)
        if text.isascii():
            return len(text)
        from rich.cells import cell_len

        return cell_len(text.encode(self.encoding, "backslashreplace").decode(self.encoding))


def defused(text: str) -> str:
    """Put a zero-width space inside anything that a CI runner would take for a command."""
    if "::" not in text and "##" not in text:
        return text
    return _RUNNER_COMMAND.sub("\\g<0>\u200b", text)


def page(lines: list[str]) -> str:
    """Join lines into output that is safe to print in a CI log."""
    return defused("\n".join(lines) + "\n")


@cache
def _escape_codes(style: str) -> tuple[str, str]:
    from rich.color import ColorSystem
    from rich.style import Style

    before, after = Style.parse(style).render("\0", color_system=ColorSystem.STANDARD).split("\0")
    return before, after
