"""Pairs a file's earlier blocks with its present ones, and compares each pair."""

from collections.abc import Hashable, Iterator
from itertools import islice

from benchlint.core.findings import Block
from benchlint.core.values import INVALID, grouped
from benchlint.lint.changes.cells import cell_changes
from benchlint.lint.changes.change import Change
from benchlint.lint.changes.limits import limit_changes
from benchlint.lint.changes.matching import Matching
from benchlint.lint.changes.monitoring import monitoring_changes
from benchlint.lint.changes.statistics import statistics_changes
from benchlint.spec.protocol import Protocol

# A block that was renamed or moved is looked for among this many others.
_MOST_CANDIDATES = 20


def changes_between(old: Block, new: Block) -> Iterator[Change]:
    before, now = old.data["robustness"], new.data["robustness"]
    # A value that cannot be read now has an error that nothing hides, and is not a change yet.
    if not isinstance(before, dict) or before == now or _holds_invalid(now):
        return
    matching = Matching(Protocol(before), Protocol(now))
    yield from cell_changes(matching)
    yield from limit_changes(matching)
    yield from statistics_changes(matching.old, matching.new)
    yield from monitoring_changes(matching.old, matching.new)


def _holds_invalid(value: object) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return value is INVALID or any(map(_holds_invalid, items))


def paired(old: list[Block], new: list[Block]) -> dict[int, int]:
    """The index of each old block that is still there → the index of the new one."""
    pairs: dict[int, int] = {}
    free = dict(enumerate(new))
    for identity in _label, _content:
        found = grouped((identity(block), index) for index, block in free.items())
        for index, block in enumerate(old):
            key = None if index in pairs else identity(block)
            # Several blocks with one label, as in two documents, are paired by their content.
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
    """The block with the fewest changes. One with another name counts only if it has none."""
    candidates = islice(free.items(), _MOST_CANDIDATES)
    counts = {index: len(list(changes_between(old, new))) for index, new in candidates}
    best = min(counts, key=counts.__getitem__, default=None)
    if best is None or not counts[best] or is_only_one:
        return best
    return best if not old.label or old.label in (free[best].id, free[best].name) else None
