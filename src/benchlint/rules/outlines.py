"""Which rules a mapping is sure to pass, given only its keys and its words.

Mappings that differ in their numbers and lists often share an outline. The rules are tried on the
outline with INVALID for each value that is left out. Reading such a value interrupts a rule, so
one that passes has read none, and passes every mapping with that outline.
"""

from collections.abc import Hashable, Mapping
from copy import copy

from benchlint.core.source import KeyPath
from benchlint.core.values import INVALID
from benchlint.expr.functions import Function
from benchlint.expr.runtime import Evaluator, Scope, Skipped, Undefined
from benchlint.expr.syntax import Node
from benchlint.rules.rule import Rule

# An `if`, or None, and the rules that have it.
Group = tuple[Evaluator | None, list[Rule]]

_WORDS = frozenset((str, bool))


def outline_of(scope: Scope) -> Hashable:
    """Return the keys and words of the scope's mapping, and its own key, which a rule can name."""
    mapping, step = scope.value, scope.path[-1] if scope.path else None
    words = [value if type(value) in _WORDS else None for value in (step, *mapping.values())]
    return *mapping, *words


def unsettled(groups: list[Group], scope: Scope) -> list[Group]:
    """Return the rules that must still run on a mapping with the outline of the scope's.

    The rules must read nothing outside the mapping.
    """
    scope = copy(scope)
    scope.let_values = {}
    scope.value = {
        key: value if type(value) in _WORDS else INVALID for key, value in scope.value.items()
    }
    left: list[Group] = []
    for applies, rules in groups:
        first = rules[0]
        does_apply = _answer(first, first.condition, scope) if applies else True
        if does_apply is None:
            left.append((applies, rules))
        elif does_apply:
            undecided = [rule for rule in rules if not _answer(rule, rule.asserted, scope)]
            left += [(None, undecided)] if undecided else []
    return left


def _answer(rule: Rule, condition: Node, scope: Scope) -> bool | None:
    """Return what a condition gives for an outline, or None if that takes more than the outline."""
    if not _reads_by_key(condition, rule.compiler.functions, scope.path):
        return None
    try:
        return bool(rule.compiler.condition(condition)(scope))
    except (Skipped, Undefined):
        return None


def _reads_by_key(node: Node, functions: Mapping[str, Function], path: KeyPath) -> bool:
    """Whether a node reads the mapping only in ways that stop at an INVALID, such as by key."""
    if node.kind == "self" or (node.kind == "name" and node.value in path):
        return False
    is_careful = node.kind in ("field", "index") or (
        node.kind == "call" and functions[node.value].skips_unreadable
    )
    others = (part for part in node.children if not (is_careful and part.kind == "self"))
    return all(_reads_by_key(part, functions, path) for part in others)
