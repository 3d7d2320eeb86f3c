"""What a compiled expression runs in, and the operations on values that it shares."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, TypeVar, cast

from benchlint.core.phrases import describe
from benchlint.core.source import KeyPath, Source
from benchlint.core.values import INVALID, MISSING, value_at
from benchlint.expr.syntax import Node

NUMBERS = frozenset((int, float))
_Function = TypeVar("_Function", bound=Callable[..., Any])


class Scope:
    """One document, and the node of it that a rule is looking at."""

    def __init__(self, root: Any, source: Source, hosts: Sequence[Any] = ()) -> None:
        self.root = root
        self.source = source
        # The `Host` of each mapping around the block, nearest first: its task, then the top level.
        self.hosts = hosts
        self.value: Any = root
        self.path: KeyPath = ()
        # The attack that a rule from outside the list of attacks is being run for. See `plurals`.
        self.chosen_item: int | None = None
        self.variables: dict[str, Any] = {}
        self.indexes: dict[str, int] = {}
        # What each `let` has come to. Whoever changes what the scope looks at must empty it.
        self.let_values: dict[Node, Any] = {}
        # Why the clause that is being worded failed: the `Blame` behind `why()` and `absent()`.
        self.blame: Any = None
        # For functions whose work would otherwise be repeated at every node.
        self.remembered: dict[Hashable, Any] = {}


Evaluator = Callable[[Scope], Any]


def remembered(work_out: _Function) -> _Function:
    """Make a function of a scope remember its answers for the rest of the document."""

    def recall(scope: Scope, *arguments: Hashable) -> Any:
        key = work_out, arguments
        if key not in scope.remembered:
            scope.remembered[key] = work_out(scope, *arguments)
        return scope.remembered[key]

    return cast(_Function, recall)


class Skipped(Exception):
    """The expression needs a value that could not be read, and has been reported already."""


class Undefined(Exception):
    """The expression has no value here, which fails the rule. `node` is the part at fault."""

    def __init__(self, node: Node, found: object, wanted: str) -> None:
        self.node = node
        self.found = found
        self.wanted = wanted

    def sentence(self, subject: str) -> str:
        return f"{subject} is {describe(self.found)}, but {self.wanted}"


def readable(value: Any) -> Any:
    """Return a value, or skip the rule if the value could not be read."""
    if value is INVALID:
        raise Skipped
    return value


def child(container: Any, step: object) -> Any:
    """Return the value under a key or an index, or MISSING."""
    if type(container) is dict:
        found = container.get(step, MISSING) if type(step) is str else MISSING
    elif type(container) is list and type(step) is int and -len(container) <= step < len(container):
        found = container[step]
    else:
        return MISSING
    if found is INVALID:
        raise Skipped
    return found


def replaced(container: Any, values: Mapping[KeyPath, object]) -> Any:
    """Return a copy of a container with other values at some paths. Absent paths are ignored."""
    if () in values or not values or type(container) not in (dict, list):
        return values.get((), container)
    below: dict[str | int, dict[KeyPath, object]] = {}
    for path, value in values.items():
        below.setdefault(path[0], {})[path[1:]] = value
    changed = container.copy()
    for step, inner in below.items():
        if (old := value_at(container, (step,))) is not MISSING:
            changed[step] = replaced(old, inner)
    return changed


def identity(value: Any) -> Hashable:
    """Return a key that is the same for values that the language calls equal. `true` is not 1."""
    kind = type(value)
    if kind is str or kind is int or kind is float:
        return value  # type: ignore[no-any-return]
    if kind is bool:
        return bool, value
    if kind is list:
        return list, *map(identity, value)
    if kind is dict:
        return dict, frozenset((key, identity(item)) for key, item in value.items())
    # Something missing equals nothing, itself included.
    return object() if value is MISSING else readable(value)


def equal(left: Any, right: Any) -> bool:
    if (
        type(left) is str
        or type(right) is str
        or (type(left) in NUMBERS and type(right) in NUMBERS)
    ):
        return bool(left == right)
    return identity(left) == identity(right)


def contains(container: list[Any] | dict[str, Any] | str, item: Any) -> bool:
    """Whether `item` is an item of a list, a key of a mapping, or a part of a text."""
    if type(container) is not list:
        return type(item) is str and item in container
    if type(item) is str and (item in container or INVALID not in container):
        return item in container
    return any(equal(readable(other), item) for other in container)


def is_among(scope: Scope, items: list[Any], item: Any) -> bool:
    """Whether a long list has an item. The list is indexed, as a rule may ask at every node."""
    key = is_among, len(items)
    if scope.remembered.get(key, (None,))[0] is not items:
        scope.remembered[key] = items, set(map(identity, items))
    return identity(item) in scope.remembered[key][1]
