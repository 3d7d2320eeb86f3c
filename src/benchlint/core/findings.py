"""What a check produces."""

from collections.abc import Hashable, Mapping
from typing import Any, Literal, NamedTuple

from benchlint.core.faults import fault_of_value
from benchlint.core.source import Edit, KeyPath, Source, Span, format_path

Level = Literal["error", "warning", "info"]
LEVELS: tuple[Level, ...] = ("error", "warning", "info")

_EXCERPT_MARGIN = 80


class Fix(NamedTuple):
    """Edits to the file's text. A fix is safe when the text has only one reading."""

    title: str
    edits: tuple[Edit, ...]
    safe: bool


class Problem(NamedTuple):
    """A finding before the engine gives it a level, a line and a column."""

    rule: str
    message: str
    span: Span
    help: str | None = None
    path: KeyPath = ()
    fix: Fix | None = None
    # Other rules may fault the same value for the same cause, and then only one is shown.
    has_rivals: bool = False
    # See `Finding.fault`. If it is empty, the marked text is used.
    fault: str = ""
    # The value that the rule's `when` selected.
    node: KeyPath = ()
    # Problems with an equal `cause` are one fault that aliases repeat. The first is reported.
    cause: Hashable = None
    # A second place for a waiver: the text behind an alias, or the `>` before a block of text.
    origin: Span | None = None
    # The paths of the problems with the same cause that this one stands for.
    repeats: tuple[KeyPath, ...] = ()


class Finding(NamedTuple):
    """Positions start at 1 and count code points. The end column is exclusive."""

    rule: str
    level: Level
    message: str
    help: str | None
    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    path: str
    fix: Fix | None
    # Its first line, shortened, in three parts: before the marked text, that text, and after it.
    excerpt: tuple[str, str, str]
    # A short text that changes exactly when the fault does: the missing keys, or the value.
    fault: str = ""
    # Other paths with the same fault, such as those of tasks that share an anchor.
    repeats: tuple[str, ...] = ()

    @classmethod
    def of(cls, problem: Problem, level: Level, source: Source) -> "Finding":
        rule, message, (start, end), help, path, fix = problem[:6]
        line, column = source.position(start)
        end_line, end_column = source.position(end)
        excerpt = _excerpt(source.text, source.line_span(line), problem.span)
        place = source.name, line, column, end_line, end_column, format_path(path)
        fault = problem.fault or fault_of_value(source.text[start:end])
        repeats = tuple(map(format_path, problem.repeats))
        return cls(rule, level, message, help, *place, fix, excerpt, fault, repeats)

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"

    @property
    def message_and_help(self) -> str:
        return f"{self.message}\nhelp: {self.help}" if self.help else self.message


def _excerpt(text: str, line: Span, span: Span) -> tuple[str, str, str]:
    start = min(span.start, line.end)
    end = min(span.end, line.end, start + _EXCERPT_MARGIN)
    left, right = max(line.start, start - _EXCERPT_MARGIN), min(line.end, end + _EXCERPT_MARGIN)
    before = ("…" if left > line.start else "") + text[left:start]
    after = text[end:right] + ("…" if right < line.end else "")
    return before, text[start:end], after


class Block(NamedTuple):
    """One spec in a file: a `robustness` mapping, with the nearest `metrology`.

    A document with `metrology` alone is one block too, whose `data` has no `robustness`.
    """

    # Where its `robustness` and its `metrology` are, or would be, in the document.
    path: KeyPath
    metrology_path: KeyPath
    # The `id` and `name` of the mapping that holds it. With neither, that mapping's key is the id.
    id: str | None
    name: str | None
    # Its `robustness` and `metrology` as the rules see them.
    data: Mapping[str, Any]

    @property
    def label(self) -> str | None:
        """What its task is called."""
        return self.id or self.name

    def real_path(self, path: KeyPath) -> KeyPath:
        """The path in the document of a path in `data`. Any other path comes back unchanged."""
        if path[:1] == ("robustness",):
            return self.path + path[1:]
        return self.metrology_path + path[1:] if path[:1] == ("metrology",) else path


class Report(NamedTuple):
    """The outcome for one file."""

    file: str
    findings: tuple[Finding, ...] = ()
    readable: bool = True
    # Not a spec, and the caller asked for such files to be passed over.
    unrelated: bool = False
    # Ids of the rules whose `when` selected something.
    matched: frozenset[str] = frozenset()
    # Ids of the rules that needed a value which could not be read.
    skipped: frozenset[str] = frozenset()
    waived: int = 0
    baselined: int = 0
    fixed: int = 0
    blocks: tuple[Block, ...] = ()
    fail_on: Level = "error"

    def is_failed_by(self, finding: Finding) -> bool:
        return LEVELS.index(finding.level) <= LEVELS.index(self.fail_on)

    @property
    def fails(self) -> bool:
        return any(map(self.is_failed_by, self.findings))
