"""How one input was read. Each step adds to the log, and reports show it as one sentence."""

from dataclasses import dataclass, field
from typing import Literal

from benchlint.core.phrases import series
from benchlint.gate.evidence import Input

Role = Literal["results", "baseline", "reference"]


@dataclass(eq=False)
class ReadingLog:
    name: str
    role: Role
    sha256: str | None = None
    # Each of these ends a sentence: `gzipped CSV`, `one row for each sample`.
    format: str = ""
    layout: str = "no rows"
    # Each follows the word "taking": `accuracy as a fraction`.
    choices: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    def finished(self) -> Input:
        purpose = "" if self.role == "results" else f" for the {self.role}"
        sentence = f"Read{purpose} as {self.format} with {self.layout}"
        if choices := list(dict.fromkeys(self.choices)):
            sentence += f", taking {series(choices, 'and')}"
        return Input(self.name, self.sha256, f"{sentence}.", tuple(dict.fromkeys(self.unread)))
