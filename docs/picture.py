"""Redraws the README's picture from what `benchlint check` really prints."""

import os
import re
import subprocess
import sys
from io import StringIO
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

DOCS = Path(__file__).parent
ARGUMENTS = ["check", "examples/broken.yaml", "--select", "ADV,METRIC,METROLOGY"]

printed = subprocess.run(
    [sys.executable, "-m", "benchlint", *ARGUMENTS],
    cwd=DOCS.parent,
    env={**os.environ, "FORCE_COLOR": "1", "NO_COLOR": "", "TERM": "xterm"},
    stdout=subprocess.PIPE,
    encoding="utf-8",
).stdout
console = Console(record=True, width=116, file=StringIO())
console.print(Text.from_ansi(printed.rstrip()))
picture = console.export_svg(title=f"benchlint {' '.join(ARGUMENTS)}", theme=MONOKAI)
# The picture must not fetch fonts from anywhere.
(DOCS / "check.svg").write_text(re.sub(r"@font-face \{.*?\}", "", picture, flags=re.S), "utf-8")
