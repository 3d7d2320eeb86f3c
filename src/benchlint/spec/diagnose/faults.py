"""The problems behind pydantic's errors, and what rules see in place of each bad value."""

from typing import Any

from pydantic_core import ErrorDetails

from benchlint.core.findings import Problem
from benchlint.core.source import KeyPath
from benchlint.core.values import INVALID, MISSING
from benchlint.document.scalars import old_reading
from benchlint.spec.diagnose.keys import KeyFault, unknown_key
from benchlint.spec.diagnose.mismatches import mismatch, split_number, would_do
from benchlint.spec.locator import Locator
from benchlint.spec.shape import is_free
from benchlint.spec.types import UNION_TAGS

# In a larger mapping, looking back for the start of each `10,000` would take too long.
_MOST_SIBLINGS = 1_000


class Faults:
    """Turns pydantic's errors into problems, and into what the rules see in their place."""

    def __init__(self, locator: Locator) -> None:
        self.locator = locator
        self.problems: list[Problem] = []
        # What rules see in place of each value that the models refused. MISSING drops it.
        self.replacements: dict[KeyPath, object] = {}
        # The values that were accepted in their YAML 1.1 reading.
        self.read_as_old: set[KeyPath] = set()
        # The keys that hold the pieces of a number such as `10,000`.
        self.split_numbers: set[KeyPath] = set()
        # The keys that misspelt and misplaced ones were meant to be.
        self.meant: list[KeyPath] = []
        self._moves: set[object] = set()
        # A mapping and a new name for one of its keys → the first problem whose fix gives that.
        self._renames: dict[tuple[KeyPath, str], int] = {}

    def add_error(self, error: ErrorDetails) -> None:
        path = tuple(step for step in error["loc"] if step not in UNION_TAGS)
        value, is_unknown_key = error["input"], error["type"] == "extra_forbidden"
        self.replacements[path] = value if is_unknown_key else MISSING if is_free(path) else INVALID
        if is_free(path) or value is INVALID or self._is_later_edge(path):
            return
        if value is None and self._add_split_number(path):
            return
        if is_unknown_key:
            self.add_key_fault(unknown_key(self.locator, path, self._parent(path)))
        elif (old := self._old_reading(path, error)) is not None:
            self.replacements[path] = old
            self.read_as_old.add(path)
        else:
            self.problems.append(mismatch(self.locator, path, error))

    def add_key_fault(self, fault: KeyFault) -> None:
        # If a block's own key is lost, all its keys are misplaced. Only the first is reported.
        if fault.problem and (fault.move is None or fault.move not in self._moves):
            self.problems.append(self._without_clash(fault.problem))
        self._moves.add(fault.move)
        self.meant += [fault.meant] if fault.meant else []

    def _without_clash(self, problem: Problem) -> Problem:
        """Drop the fixes of two misspellings of one key, since only one could be renamed."""
        if not problem.fix:
            return problem
        first = self._renames.setdefault((problem.path[:-1], problem.fix.title), len(self.problems))
        if first == len(self.problems):
            return problem
        self.problems[first] = self.problems[first]._replace(fix=None)
        return problem._replace(fix=None)

    def _parent(self, path: KeyPath) -> Any:
        return self.locator.value_at(path[:-1])

    def _is_later_edge(self, path: KeyPath) -> bool:
        """Whether this is the 0.5 of `bands: [0.3, 0.5]`. That mistake is reported at the 0.3."""
        is_later_item = path[-2:-1] == ("bands",) and isinstance(path[-1], int) and path[-1] > 0
        return is_later_item and not isinstance(self._parent(path)[0], list)

    def _add_split_number(self, path: KeyPath) -> bool:
        """Report a key with no value if it is the `000` of `{B: 10,000}`. Return whether it is."""
        if not (isinstance(path[-1], str) and path[-1].isdigit()):
            return False
        siblings = self._parent(path)
        if len(siblings) > _MOST_SIBLINGS:
            return False
        keys = list(siblings)
        earlier = reversed(keys[: keys.index(path[-1])])
        owner = (*path[:-1], next((key for key in earlier if siblings[key] is not None), path[-1]))
        problem = split_number(self.locator, path, owner)
        if problem:
            self.problems += [problem] if owner not in self.split_numbers else []
            self.split_numbers |= {path, owner}
            self.replacements |= {path: MISSING, owner: INVALID}
        return problem is not None

    def _old_reading(self, path: KeyPath, error: ErrorDetails) -> object:
        """The YAML 1.1 reading if the key wants it, as for `no` or `10_000`; otherwise None."""
        value = error["input"]
        old = old_reading(value) if isinstance(value, str) and ":" not in value else None
        return old if would_do(error["type"], old) and not self.locator.locate(path).style else None
