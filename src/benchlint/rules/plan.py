"""Runs rules over a document. Rules whose selectors share a prefix share the walk."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from benchlint.core.steps import Work
from benchlint.expr.runtime import Scope
from benchlint.expr.searching import SlowSearch
from benchlint.rules.errors import too_slow
from benchlint.rules.rule import Rule
from benchlint.rules.selector import Steps, plain_steps, select
from benchlint.rules.walk import Branch, Walk

if TYPE_CHECKING:
    from benchlint.rules.failures import Failure


class Outcome(NamedTuple):
    """The result of running the rules on one document."""

    failures: list["Failure"]
    # Ids of the rules whose `when` selected something.
    matched: frozenset[str]
    # Ids of the rules that needed a value which could not be read.
    skipped: set[str]


class Plan:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self._root = Branch()
        self._root_of_local_rules = Branch(remembers=True)
        self._order: dict[Rule, int] = {}
        # Selectors that take more than keys and wildcards, so that jsonpath-ng runs them.
        self._searches: dict[str, Branch] = {}
        for rule in rules:
            self._order[rule] = len(self._order)
            for selector in rule.when:
                steps, is_whole = plain_steps(selector)
                root = self._root_of_local_rules if _is_local(rule, steps) else self._root
                # Even a part of the way shows when an unreadable value makes the rule skip.
                root.add(rule, steps, is_whole)
                if not is_whole:
                    self._searches.setdefault(selector, Branch()).add(rule, [])

    def run(self, scope: Scope) -> Work[Outcome]:
        walk = Walk(scope)
        walk.visit(self._root_of_local_rules, scope.root, ())
        walk.visit(self._root, scope.root, ())
        for selector, branch in self._searches.items():
            try:
                for path, node in select(selector, scope.root):
                    walk.visit(branch, node, path)
            except SlowSearch as search:
                raise too_slow(branch.rules[0], search, scope.source.name) from None
        failures: list[Failure] = []
        if walk.suspects:
            from benchlint.rules.failures import examine

            yield
            for rule, scope.value, scope.path in walk.suspects:
                found, was_skipped = examine(rule, scope)
                failures += found
                if was_skipped:
                    walk.skipped.add(rule.id)
            yield
        # Of two rules that fault one value, the one on the outer node or the earlier one is shown.
        failures.sort(key=lambda failure: (len(failure.node), self._order[failure.rule]))
        return Outcome(failures, _ids_of(frozenset(walk.reached)), walk.skipped)


@lru_cache(maxsize=1024)
def _ids_of(branches: frozenset[Branch]) -> frozenset[str]:
    """Return the ids of the branches' rules. Specs that reach the same ones share a set."""
    return frozenset(rule.id for branch in branches for rule in branch.rules)


def _is_local(rule: Rule, steps: Steps) -> bool:
    """Whether a rule's verdict depends on nothing but the value that these steps lead to."""
    functions = rule.compiler.functions
    needed = {name for name in rule.uses if name == "$" or functions[name].scoped}
    # A step by key gives every node the same `key()`.
    return rule.is_built_in and needed <= ({"key"} if steps and steps[-1] else set())
