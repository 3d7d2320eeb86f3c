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
        self.read_as_old: dict[KeyPath, object] = {}
        self.split_numbers: set[KeyPath] = set()
        self.meant: list[KeyPath] = []
        self._moves: set[object] = set()
        self._renames: dict[tuple[KeyPath, str], int] = {}

    def record(self, fault: KeyFault) -> None:
        # If a block's own key is lost, all its keys are misplaced. Only the first is reported.
        if fault.problem and (fault.move is None or fault.move not in self._moves):
            self.problems.append(self._without_clash(fault.problem))
        self._moves.add(fault.move)
        self.meant += [fault.meant] if fault.meant else []

    def _without_clash(self, problem: Problem) -> Problem:
        """Drop the fixes of two misspellings of one key, since only one could be renamed."""
        if not problem.fix:
            return problem
        rename = problem.path[:-1], problem.fix.title
        if rename not in self._renames:
            self._renames[rename] = len(self.problems)
            return problem
        first = self._renames[rename]
        self.problems[first] = self.problems[first]._replace(fix=None)
        return problem._replace(fix=None)

    def add(self, error: ErrorDetails) -> None:
        path = tuple(step for step in error["loc"] if step not in UNION_TAGS)
        value, is_further_key = error["input"], error["type"] == "extra_forbidden"
        self.replacements[path] = value if is_further_key else INVALID
        if is_free(path):
            self.replacements[path] = value if is_further_key else MISSING
        elif value is INVALID or (value is None and self._is_split_number(path)):
            pass
        elif is_further_key:
            self.record(unknown_key(self.locator, path, self._parent(path)))
        elif self._is_later_edge(path):
            # `bands: [0.3, 0.5]` lacks one pair of brackets, which its first item reports.
            pass
        elif (old := self._old_reading(path, error)) is not None:
            self.replacements[path] = self.read_as_old[path] = old
        else:
            self.problems.append(mismatch(self.locator, path, error))

    def _parent(self, path: KeyPath) -> Any:
        return self.locator.value_at(path[:-1])

    def _is_later_edge(self, path: KeyPath) -> bool:
        """Whether a value follows the first item of a `bands` that does not start with a pair."""
        is_later_item = path[-2:-1] == ("bands",) and isinstance(path[-1], int) and path[-1] > 0
        return is_later_item and not isinstance(self._parent(path)[0], list)

    def _is_split_number(self, path: KeyPath) -> bool:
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
        value, kind = error["input"], error["type"]
        if not isinstance(value, str) or ":" in value or self.locator.locate(path).style:
            return None
        old = old_reading(value)
        return old if would_do(kind, old) else None
