"""One walk over a document, which runs each rule at the nodes that it selects."""

import marshal
from typing import Any

from benchlint.core.source import KeyPath
from benchlint.core.values import INVALID
from benchlint.expr.plurals import PLURAL, NeedsItem
from benchlint.expr.runtime import Evaluator, Scope, Skipped, Undefined
from benchlint.expr.searching import SlowSearch
from benchlint.rules.errors import too_slow
from benchlint.rules.rule import Rule
from benchlint.rules.selector import Steps

_INTERRUPTIONS = Skipped, Undefined, NeedsItem
_LARGEST_REMEMBERED = 300
_MOST_REMEMBERED = 1_000
# A branch stops remembering once it has met this many more new values than known ones.
_PATIENCE = 64


class Branch:
    """The rules that select one node, and the ways on from it.

    Specs repeat words and small mappings. Where its rules read nothing outside their own nodes, a
    branch `remembers` the values that passed, and does not run them on those again.
    """

    def __init__(self, *, remembers: bool = False) -> None:
        self.rules: list[Rule] = []
        self.ids_from_here: set[str] = set()
        self.children: dict[str, Branch] = {}
        self.any_child: Branch | None = None
        # Each `if`, or None, with the rules that have it. The first node to get here fills it.
        self.groups: list[tuple[Evaluator | None, list[Rule]]] = []
        self.remembers = remembers
        self.patience = _PATIENCE if remembers else 0
        # A value on which every rule from here on passed → the branches that it reached.
        self.passed: dict[str | bytes, list[Branch]] = {}

    def add(self, rule: Rule, steps: Steps, ends_there: bool = True) -> None:
        self.ids_from_here.add(rule.id)
        if not steps:
            if ends_there:
                self.rules.append(rule)
        elif steps[0] is None:
            self.any_child = self.any_child or Branch(remembers=self.remembers)
            self.any_child.add(rule, steps[1:], ends_there)
        else:
            for key in steps[0]:
                if key not in self.children:
                    self.children[key] = Branch(remembers=self.remembers)
                self.children[key].add(rule, steps[1:], ends_there)

    def compile(self) -> None:
        by_guard: dict[Evaluator | None, list[Rule]] = {}
        for rule in self.rules:
            by_guard.setdefault(rule.applies, []).append(rule)
        self.groups = list(by_guard.items())


class Walk:
    """Visits the nodes of one document, and notes where a rule does not pass."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        # Each rule that did not simply pass, with the value and path of its node.
        self.suspects: list[tuple[Rule, Any, KeyPath]] = []
        self.skipped: set[str] = set()
        self.reached: list[Branch] = []

    def visit(self, branch: Branch, node: Any, path: KeyPath) -> None:
        kind = type(node)
        if kind is list and path[-2:] == PLURAL:
            for index, item in enumerate(node):
                self.visit(branch, item, (*path, index))
            return
        if node is INVALID:
            self.skipped |= branch.ids_from_here
            return
        if branch.rules:
            self._judge(branch, node, path)
        if kind is dict and (children := branch.children):
            for key in filter(node.__contains__, children):
                if (child := children[key]).patience > 0:
                    self._visit_if_new(child, node[key], path, key)
                else:
                    self.visit(child, node[key], (*path, key))
        if (below := branch.any_child) and (kind is dict or kind is list):
            for step, item in node.items() if kind is dict else enumerate(node):
                # A rule can name a value by its key, so only a list's items are remembered.
                if below.patience > 0 and kind is list:
                    self._visit_if_new(below, item, path, step)
                else:
                    self.visit(below, item, (*path, step))

    def _visit_if_new(self, branch: Branch, node: Any, parent: KeyPath, step: str | int) -> None:
        """Visit a node, unless the branch has passed the same value before."""
        try:
            # Unlike `==`, this tells `true` from 1.
            key = node if type(node) is str else marshal.dumps(node, 2)
        except ValueError:
            # The node holds a value that could not be read.
            self.visit(branch, node, (*parent, step))
            return
        if (reached := branch.passed.get(key)) is not None:
            branch.patience += 1
            self.reached += reached
            return
        branch.patience -= 1
        start, suspects = len(self.reached), len(self.suspects)
        self.visit(branch, node, (*parent, step))
        if len(self.suspects) == suspects and len(key) <= _LARGEST_REMEMBERED:
            if len(branch.passed) >= _MOST_REMEMBERED:
                branch.passed.clear()
            branch.passed[key] = self.reached[start:]

    def _judge(self, branch: Branch, node: Any, path: KeyPath) -> None:
        scope = self.scope
        scope.value, scope.path, scope.let_values = node, path, {}
        self.reached.append(branch)
        if not branch.groups:
            branch.compile()
        for applies, rules in branch.groups:
            try:
                if applies is not None and not applies(scope):
                    continue
            except _INTERRUPTIONS:
                self.suspects += ((rule, node, path) for rule in rules)
                continue
            except SlowSearch as search:
                raise too_slow(rules[0], search, scope.source.name) from None
            for rule in rules:
                try:
                    if rule.holds(scope):
                        continue
                except _INTERRUPTIONS:
                    pass
                except SlowSearch as search:
                    raise too_slow(rule, search, scope.source.name) from None
                self.suspects.append((rule, node, path))
