"""`robustness.adversarial` holds one attack or a list of them. Rules are written for one.

So a key of the list means that key of one item: the item that the rule is looking at, or else
each item in turn.
"""

from collections.abc import Iterator
from typing import Any

from benchlint.core.source import KeyPath
from benchlint.core.values import MISSING
from benchlint.expr.runtime import Scope, child, remembered

PLURAL = ("robustness", "adversarial")


class NeedsItem(Exception):
    """The rule reads a key of the list, so it must run again for each of `count` items."""

    def __init__(self, count: int) -> None:
        self.count = count


def is_plural(path: KeyPath) -> bool:
    return path[-2:] == PLURAL


def as_singular(path: KeyPath) -> KeyPath:
    """Return the path that an item of the list would have if it stood alone."""
    return path[:-1] if path and type(path[-1]) is int and path[-3:-1] == PLURAL else path


def is_own_key(scope: Scope, name: object) -> bool:
    """Whether a name is the key of the node that the rule is looking at."""
    return as_singular(scope.path)[-1:] == (name,)


def find_plurals(node: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    """Yield the path and value of each `robustness.adversarial` at or below a node."""
    if is_plural(path):
        yield path, node
    elif type(node) in (dict, list):
        for step, item in node.items() if type(node) is dict else enumerate(node):
            yield from find_plurals(item, (*path, step))


def index_meant(scope: Scope, items: object) -> int | None:
    """Return which item a key of a list is about. None if it is not the list of attacks."""
    if type(items) is not list or not items or (path := _path_of(scope, items)) is None:
        return None
    index = scope.path[len(path) :][:1] if scope.path[: len(path)] == path else ()
    if index and type(index[0]) is int:
        return index[0]
    if scope.chosen_item is None:
        raise NeedsItem(len(items))
    return scope.chosen_item


def item_meant(scope: Scope, container: Any) -> Any:
    """Return the mapping that a key is looked up in, which for the list is one of its items."""
    index = index_meant(scope, container)
    return container if index is None else child(container, index)


def _path_of(scope: Scope, items: list[Any]) -> KeyPath | None:
    block = scope.root.get(PLURAL[0]) if type(scope.root) is dict else MISSING
    if type(block) is dict and block.get(PLURAL[1]) is items:
        return PLURAL
    return _paths_by_id(scope).get(id(items))


@remembered
def _paths_by_id(scope: Scope) -> dict[int, KeyPath]:
    return {id(value): path for path, value in find_plurals(scope.root)}
