"""The tree of an expression."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(eq=False, repr=False)
class Node:
    """A part of an expression. It equals only itself, so it is a cheap key for a cache.

    `value` and `children` by `kind`:

    literal   the value
    list      -              items
    root      -                                     `$`
    self      -                                     `value`
    name      the name                              a field, or the node's own key
    variable  its slot       the list it runs over
    field     the name       the mapping
    index     -              the container, the index
    has       the key paths                         `has_key` and `has_keys`
    call      the function   arguments
    each      the slot       the result, the list, and maybe a condition
    compare   the operator   left, right
    compute   the operator   left, right
    choice    -              condition, then, else
    and, or, not             operands
    """

    kind: str
    value: Any
    children: tuple["Node", ...]
    text: str
    start: int
    # It is the tree of a `let`, so it may stand in several places.
    is_shared: bool = False

    @property
    def function(self) -> str | None:
        """The function that it calls, if it is a call."""
        return self.value if self.kind == "call" else None

    def descendants(self) -> Iterator["Node"]:
        yield self
        if self.kind != "variable":
            for child in self.children:
                yield from child.descendants()


class ExpressionError(Exception):
    """A fault found on loading, at `start` in the expression's text."""

    def __init__(self, message: str, start: int, length: int, help: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.start = start
        self.length = length
        self.help = help

    @classmethod
    def at(cls, node: Node, message: str, help: str | None = None) -> "ExpressionError":
        return cls(message, node.start, len(node.text), help)
