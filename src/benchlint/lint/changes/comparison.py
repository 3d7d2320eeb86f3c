"""The earlier version of a file, and the findings about what got weaker since."""

from collections.abc import Iterator
from dataclasses import replace

from benchlint.core.findings import Block, Finding, Problem, Report
from benchlint.core.phrases import show
from benchlint.core.source import KeyPath, Source, Span, format_path
from benchlint.core.values import MISSING
from benchlint.document.loader import decode
from benchlint.document.tree import Document
from benchlint.lint.blocks import SpecDocument, specs_in
from benchlint.lint.changes.approvals import approvals, unexplained_waivers
from benchlint.lint.changes.tasks import changes_between, paired
from benchlint.lint.fixer import with_fixes
from benchlint.lint.reading import read
from benchlint.lint.waivers import Waiver, waivers_in
from benchlint.rules.ruleset import Ruleset
from benchlint.spec.locator import Locator

_DELETED = "CHANGE.SPEC_DELETED"
_HELP = "undo the change, or approve it on this line: `# benchlint: ignore[CHANGE] the reason`"
_MOST_ATTEMPTS = 4
# These faults hide a value, and their fixes say what it was meant to be.
_REPAIRED = (
    "YAML.CODE_FENCE",
    "YAML.STRAY_CHARACTER",
    "YAML.TAB",
    "SPEC.STRAY_CHARACTER",
    "SPEC.TYPE",
)


class Earlier:
    """The earlier version of a file, as far as it can be read."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self._source, problem = decode(name, data)
        # The first line that was left out, because the file cannot be read with it.
        self._unread_line = self._source.line_at(problem.span.start) if problem else None
        documents, specs = ([], []) if problem else self._as_meant()
        self._blocks = [block for block, _ in _blocks_in(specs)]
        self._waivers = waivers_in(self._source, documents)

    def _as_meant(self) -> tuple[list[Document], list[SpecDocument]]:
        """Read the text, repairing what can be repaired and leaving out a few lines that cannot."""
        for attempts_left in reversed(range(_MOST_ATTEMPTS)):
            source = self._source
            documents, problems, readable, _ = read(source)
            specs = specs_in(source, documents)
            faults = (*problems, *(each for spec in specs for each in spec.problems))
            fixes = (each.fix for each in faults if each.fix and each.rule in _REPAIRED)
            text = with_fixes(source.text, fixes)[0] if attempts_left else source.text
            if text == source.text and not readable:
                line = source.line_at(problems[0].span.start)
                self._unread_line = self._unread_line or line
                start, end = source.line_span(line)
                text = text[:start] + text[end:]
            if text == source.text or not attempts_left:
                break
            self._source = replace(source, text=text)
        return documents, specs

    def compared_with(self, specs: list[SpecDocument]) -> Iterator[Problem]:
        """A problem for each way in which the blocks of `specs` are weaker than they were."""
        if line := self._unread_line:
            extent = "not everything" if self._blocks else "nothing"
            message = f"{extent} was compared, as {self.name} cannot be read at its line {line}"
            yield Problem("CHANGE.NOT_COMPARED", message, Span(0, 0), "review this change by hand")
        located = _blocks_in(specs)
        pairs = paired(self._blocks, [block for block, _ in located])
        for index, old in enumerate(self._blocks):
            if index in pairs:
                new, locator = located[pairs[index]]
                for rule, path, message in changes_between(old, new):
                    yield _problem(locator, rule, (*new.path, *path), message)
            else:
                task, block = f"task {show(old.label)}", f"block `{format_path(old.path)}`"
                message = (
                    f"the {task if old.label else block} is gone, with all of its cells and limits"
                )
                yield _problem(specs[0].locator, "CHANGE.CELLS", old.path[:-2], message)

    def review(self, waivers: list[Waiver]) -> tuple[set[Waiver], list[Problem]]:
        """Of the file's waivers now, those that approve a change, and problems with new ones."""
        unexplained = [] if self._unread_line else list(unexplained_waivers(self._waivers, waivers))
        return approvals(self._waivers, waivers), unexplained

    def deletion(self, name: str, ruleset: Ruleset) -> Report:
        """The report on a file that held a spec, and no longer exists or no longer holds one."""
        if not self._blocks or not ruleset.is_on(_DELETED):
            return Report(name, unrelated=True)
        message = f"this spec is gone; it was {self.name}"
        help = "restore it, unless nothing is to be gated by it any more"
        problem = Problem(_DELETED, message, Span(0, 0), help)
        return Report(name, (Finding.of(problem, ruleset.level(_DELETED), Source(name, "")),))


def _blocks_in(specs: list[SpecDocument]) -> list[tuple[Block, Locator]]:
    """Each `robustness` block, with the locator of its document."""
    located = ((block, spec.locator) for spec in specs for block in spec.blocks)
    return [(block, locator) for block, locator in located if "robustness" in block.data]


def _problem(locator: Locator, rule: str, path: KeyPath, message: str) -> Problem:
    """A problem at a path or, if that is no longer written, at the nearest key above it."""
    is_gone = False
    while path and locator.value_at(path) is MISSING:
        path, is_gone = path[:-1], True
    problem = locator.problem(rule, path, message, _HELP, at_key=is_gone)
    # Tasks that share a block through an anchor have one cause.
    return problem._replace(cause=(rule, problem.origin or problem.span, message))
