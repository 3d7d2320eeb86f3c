"""Compares each block of a file with its earlier self."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import islice

from benchlint.core.findings import Block, Finding, Problem, Report
from benchlint.core.phrases import show
from benchlint.core.source import KeyPath, Source, Span, format_path
from benchlint.core.values import INVALID, MISSING
from benchlint.document.loader import decode
from benchlint.document.tree import Document
from benchlint.lint.blocks import SpecDocument, specs_in
from benchlint.lint.changes.approvals import approvals, unexplained_waivers
from benchlint.lint.changes.cells import Matching
from benchlint.lint.changes.change import Change
from benchlint.lint.changes.limits import limit_changes
from benchlint.lint.changes.monitoring import monitoring_changes
from benchlint.lint.changes.statistics import statistics_changes
from benchlint.lint.fixer import with_fixes
from benchlint.lint.reading import read
from benchlint.lint.waivers import Waiver, waivers_in
from benchlint.rules.ruleset import Ruleset
from benchlint.spec.locator import Locator
from benchlint.spec.protocol import Protocol

_DELETED = "CHANGE.SPEC_DELETED"
_HELP = "undo the change, or approve it on this line: `# benchlint: ignore[CHANGE] the reason`"
# A block that was renamed or moved is looked for among this many others.
_MOST_CANDIDATES = 20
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
        self.source, problem = decode(name, data)
        # The lines that are left out, because the file does not parse with them.
        self.unread: list[int] = [self.source.position(problem.span.start)[0]] if problem else []
        documents, specs = ([], []) if problem else self._as_meant()
        self.blocks = [each for spec in specs for each in spec.blocks if "robustness" in each.data]
        self.waivers: list[Waiver] = waivers_in(self.source, documents)

    def _as_meant(self) -> tuple[list[Document], list[SpecDocument]]:
        """Read the text, repairing what can be repaired and leaving out a few lines that cannot."""
        for attempts_left in reversed(range(_MOST_ATTEMPTS)):
            documents, problems, readable, _ = read(self.source)
            specs = specs_in(self.source, documents)
            faults = (*problems, *(each for spec in specs for each in spec.problems))
            fixes = (each.fix for each in faults if each.fix and each.rule in _REPAIRED)
            text = with_fixes(self.source.text, fixes)[0]
            if text == self.source.text and not readable:
                lines, line = text.split("\n"), text.count("\n", 0, problems[0].span.start)
                self.unread.append(line + 1)
                text = "\n".join([*lines[:line], "", *lines[line + 1 :]])
            if text == self.source.text or not attempts_left:
                break
            self.source = replace(self.source, text=text)
        if not readable and not self.unread:
            self.unread.append(self.source.position(problems[0].span.start)[0])
        return documents, specs

    def compared_with(self, specs: list[SpecDocument]) -> Iterator[Problem]:
        """A problem for each way in which the blocks of `specs` are weaker than they were."""
        if self.unread:
            extent = "not everything" if self.blocks else "nothing"
            line = self.unread[0]
            message = f"{extent} was compared, as {self.name} cannot be read at its line {line}"
            yield Problem("CHANGE.NOT_COMPARED", message, Span(0, 0), "review this change by hand")
        located = [
            (block, spec.locator)
            for spec in specs
            for block in spec.blocks
            if "robustness" in block.data
        ]
        pairs = _paired(self.blocks, [block for block, _ in located])
        for index, old in enumerate(self.blocks):
            if index in pairs:
                new, locator = located[pairs[index]]
                for rule, path, message in _changes(old, new):
                    yield _problem(locator, rule, (*new.path, *path), message)
            else:
                label = old.label
                what = (
                    f"the task {show(label)}" if label else f"the block `{format_path(old.path)}`"
                )
                message = f"{what} is gone, with all of its cells and limits"
                yield _problem(specs[0].locator, "CHANGE.CELLS", old.path[:-2], message)

    def review(self, waivers: list[Waiver]) -> tuple[set[Waiver], list[Problem]]:
        """Of the file's waivers now, those that approve a change, and problems with new ones."""
        unexplained = [] if self.unread else list(unexplained_waivers(self.waivers, waivers))
        return approvals(self.waivers, waivers), unexplained

    def deletion(self, name: str, ruleset: Ruleset) -> Report:
        """The report on a file that held a spec, and no longer exists or no longer holds one."""
        if not self.blocks or not ruleset.is_on(_DELETED):
            return Report(name, unrelated=True)
        message = f"this spec is gone; it was {self.name}"
        help = "restore it, unless nothing is to be gated by it any more"
        problem = Problem(_DELETED, message, Span(0, 0), help)
        return Report(name, (Finding.of(problem, ruleset.level(_DELETED), Source(name, "")),))


def _changes(old: Block, new: Block) -> Iterator[Change]:
    before, now = old.data["robustness"], new.data["robustness"]
    # A value that cannot be read now has an error that nothing hides, and is not a change yet.
    if not isinstance(before, dict) or before == now or _holds_invalid(now):
        return
    matching = Matching(Protocol(before), Protocol(now))
    yield from matching.changes()
    yield from limit_changes(matching)
    yield from statistics_changes(matching.old, matching.new)
    yield from monitoring_changes(matching.old, matching.new)


def _holds_invalid(value: object) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return value is INVALID or any(map(_holds_invalid, items))


def _problem(locator: Locator, rule: str, path: KeyPath, message: str) -> Problem:
    """What is no longer written is reported at the nearest key that is."""
    is_gone = False
    while path and locator.value_at(path) is MISSING:
        path, is_gone = path[:-1], True
    problem = locator.problem(rule, path, message, _HELP, at_key=is_gone)
    # Tasks that share a block through an anchor have one cause.
    return problem._replace(cause=(rule, problem.origin or problem.span, message))


def _paired(old: list[Block], new: list[Block]) -> dict[int, int]:
    """The index of each old block that is still there → the index of the new one."""
    pairs: dict[int, int] = {}
    free = dict(enumerate(new))
    for identity in _label, _content:
        found: dict[Hashable, list[int]] = {}
        for index, block in free.items():
            found.setdefault(identity(block), []).append(index)
        for index, block in enumerate(old):
            key = None if index in pairs else identity(block)
            # Several blocks with one label, as in two documents, are told apart by what follows.
            if key and (same := found.get(key)) and (len(same) == 1 or identity is _content):
                pairs[index] = same.pop(0)
                del free[pairs[index]]
    for index, block in enumerate(old):
        if index not in pairs and (nearest := _most_like(block, free, len(old) == 1)) is not None:
            pairs[index] = nearest
            del free[nearest]
    return pairs


def _label(block: Block) -> Hashable:
    """A task's name, with those of the keys above it. A list's order does not count."""
    return block.label and (block.label, *(step for step in block.path if isinstance(step, str)))


def _content(block: Block) -> Hashable:
    return repr(block.data["robustness"])


def _most_like(old: Block, free: dict[int, Block], is_only_one: bool) -> int | None:
    """The block with the fewest changes. Under another name, it must have none to be the same."""
    counts = {
        index: sum(1 for _ in _changes(old, new))
        for index, new in islice(free.items(), _MOST_CANDIDATES)
    }
    best = min(counts, key=counts.__getitem__, default=None)
    if best is None or not counts[best] or is_only_one:
        return best
    return best if not old.label or old.label in (free[best].id, free[best].name) else None
