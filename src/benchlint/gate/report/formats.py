"""A decision in each format. A format's libraries are imported only when it is asked for."""

import random
import sys
from importlib import import_module
from typing import TextIO

from benchlint.gate.decision import Decision

# Each format → its module.
FORMATS = {
    "text": "terminal",
    "json": "json_report",
    "markdown": "markdown",
    "junit": "junit",
    "html": "html",
}


def render(decision: Decision, format: str, stream: TextIO | None = None) -> str:
    """Return the report. Text takes its colour and width from `stream`, if there is one."""
    if format == "text" and "rich.style" not in sys.modules:
        # Importing it draws a random number, which would change a seeded script's later ones.
        state = random.getstate()
        import_module("rich.style")
        random.setstate(state)
    module = import_module(f"benchlint.gate.report.{FORMATS[format]}")
    return str(module.render(decision, stream) if format == "text" else module.render(decision))
