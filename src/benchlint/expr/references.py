"""Which values of the document an expression reads, and their paths."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from benchlint.core.source import KeyPath
from benchlint.core.values import MISSING
from benchlint.expr.compiler import Compiler
from benchlint.expr.plurals import as_singular, index_meant, is_own_key, is_plural
from benchlint.expr.runtime import Scope, Skipped, Undefined
from benchlint.expr.syntax import Node

# These give an answer for a missing first argument.
_ACCEPT_MISSING = ("default", "exists")
# The kinds of node that take a step into a container.
_STEPS = ("field", "index", "variable")


@lru_cache(maxsize=4096)
def references_in(node: Node, needed: bool = False) -> tuple[Node, ...]:
    """Return the parts of a node that name a value. With `needed`, those that must have one."""
    own = (node,) if _is_reference(node) else ()
    if node.kind == "variable":
        return own
    skips_first = own or (needed and node.function in _ACCEPT_MISSING)
    children = node.children[1:] if skips_first else node.children
    inner = (each for child in children for each in references_in(child, needed))
    return tuple(dict.fromkeys([*own, *inner]))


def _is_reference(node: Node) -> bool:
    if node.kind in _STEPS:
        return _is_reference(_container_of(node))
    return node.kind in ("root", "self", "name") or node.function == "parent"


def _container_of(step: Node) -> Node:
    container = step.children[0]
    return container.children[0] if container.function == "default" else container


class References:
    """Runs the parts of an expression at the node that `scope` is looking at."""

    def __init__(self, compiler: Compiler, scope: Scope) -> None:
        self.compiler = compiler
        self.scope = scope

    def evaluate(self, node: Node) -> object:
        """Return the value of a node, or MISSING if it cannot be worked out."""
        try:
            return self.compiler.value(node)(self.scope)
        except (Skipped, Undefined):
            return MISSING

    def place(self, node: Node) -> KeyPath:
        """Return the path of the first value that a node reads, or else of the matched node."""
        references = references_in(node)
        return self._path(references[0]) if references else self.scope.path

    def paths_in(self, *nodes: Node) -> set[KeyPath]:
        """Return the path of each value that the nodes read."""
        return {self._path(each) for node in nodes for each in references_in(node)}

    def path_of(self, node: Node) -> KeyPath | None:
        """Return the path that a node names, or None if it is not a reference."""
        return self._path(node) if _is_reference(node) else None

    def _path(self, reference: Node) -> KeyPath:
        scope = self.scope
        if reference.kind in ("root", "self"):
            return () if reference.kind == "root" else scope.path
        if reference.kind == "name":
            is_field = type(scope.value) is dict and reference.value in scope.value
            is_node = not is_field and is_own_key(scope, reference.value)
            return scope.path if is_node else (*scope.path, reference.value)
        if reference.function == "parent":
            return as_singular(scope.path)[:-1]
        container = _container_of(reference)
        base, step = self._path(container), self._step(reference)
        if type(step) is str and is_plural(base):
            index = index_meant(scope, self.evaluate(container))
            base = base if index is None else (*base, index)
        return base if step is None else (*base, step)

    def _step(self, node: Node) -> str | int | None:
        """Return the key or index that a node takes in its container, if it can be told."""
        if node.kind == "variable":
            return self.scope.indexes.get(node.value)
        step = node.value if node.kind == "field" else self.evaluate(node.children[1])
        if type(step) is int and step < 0:
            items = self.evaluate(node.children[0])
            return step + len(items) if type(items) is list and -step <= len(items) else None
        return step if type(step) is str or type(step) is int else None


def overlap(paths: Iterable[KeyPath], others: Iterable[KeyPath]) -> bool:
    """Whether one of the paths is one of the others, leads into it or lies inside it."""
    return any(a[: len(b)] == b[: len(a)] for a, b in product(paths, others))
