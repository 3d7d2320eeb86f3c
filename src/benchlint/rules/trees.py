"""The trees of the built-in rules' expressions, which the start-up cache saves parsing again."""

from dataclasses import astuple
from functools import cache
from typing import Any

from benchlint.core.cache import Cache
from benchlint.expr import parser, syntax
from benchlint.expr.syntax import Node

_TREES = Cache("expressions", "benchlint", __file__, parser.__file__, syntax.__file__)


@cache
def stored_tree(expression: str) -> Node:
    """Return what `parser.unbound` does. Rules with the same `if` share its tree, and its run."""
    return _node(_TREES.get(expression, lambda text: astuple(parser.unbound(text))))


def _node(fields: list[Any]) -> Node:
    """Rebuild a node from JSON, where each tuple has become a list."""
    kind, value, children, text, start, _ = fields
    value = tuple(value) if type(value) is list else value
    return Node(kind, value, tuple(map(_node, children)), text, start)
