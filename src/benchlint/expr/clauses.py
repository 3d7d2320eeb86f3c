"""Splits an assertion that failed into its failing clauses, so that each is reported by itself."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from benchlint.core.source import KeyPath
from benchlint.core.values import MISSING, value_at
from benchlint.expr.blame import Blame, Blamer, either
from benchlint.expr.references import references_in
from benchlint.expr.runtime import Skipped, Undefined
from benchlint.expr.syntax import Node


class Clause(NamedTuple):
    """An operand of an `and`, the body of an `all`, or else the whole assertion."""

    node: Node
    # The other operands of each `and` around it.
    siblings: tuple[Node, ...] = ()
    # False under a `not`.
    wanted: bool = True


# True or false; or why a condition has no value; or None if it needs one that could not be read.
_Outcome = bool | Blame | None
_Faults = Iterator[tuple[Clause, Blame]]


class Clauses:
    def __init__(self, blamer: Blamer) -> None:
        self._blamer = blamer
        # Whether a clause needed a value that could not be read.
        self.was_skipped = False
        self._faulty: set[KeyPath] = set()
        self._above_faulty: set[KeyPath] = set()

    def failing(self, assertion: Node) -> _Faults:
        """Yield each fault, while the variables of its loops are bound to the items at fault."""
        for clause, blame in self._split(assertion, True, Clause(assertion)):
            absent = tuple(key for key in blame.absent if (*blame.path, key) not in self._faulty)
            if absent:
                is_new = absent == blame.absent
                yield clause, blame if is_new else Blame.of_absence(blame.path, absent)
            elif not blame.absent and not self._follows_from_earlier(clause, blame):
                yield clause, blame
            for path in blame.faults:
                self._faulty.add(path)
                self._above_faulty.update(path[:depth] for depth in range(len(path)))

    def _is_faulty(self, path: KeyPath) -> bool:
        """Whether a value has been reported, or the way to it ends at one that has."""
        root = self._blamer.scope.root
        return path in self._faulty or any(
            path[:depth] in self._faulty and value_at(root, path[: depth + 1]) is MISSING
            for depth in range(len(path))
        )

    def _follows_from_earlier(self, clause: Clause, blame: Blame) -> bool:
        """Whether a clause failed only because it needs a value that has been reported."""
        if not self._faulty:
            return False
        blamer = self._blamer
        for path in blamer.paths_in(blame.undefined) if blame.undefined else ():
            if self._is_faulty(path) or path in self._above_faulty:
                return True
        return any(
            self._is_faulty(blamer.place(node)) and blamer.evaluate(node) is MISSING
            for node in references_in(clause.node, needed=True)
        )

    def _outcome(self, node: Node) -> _Outcome:
        try:
            return bool(self._blamer.compiler.condition(node)(self._blamer.scope))
        except (Skipped, Undefined) as interruption:
            return self._cause_of(interruption)

    def _cause_of(self, interruption: Skipped | Undefined) -> Blame | None:
        # To hold on to the exception would make a cycle, which keeps the document in memory.
        return self._blamer.undefined(interruption) if isinstance(interruption, Undefined) else None

    def _split(self, node: Node, wanted: bool, clause: Clause) -> _Faults:
        """Yield what keeps a node from being `wanted`, which is nothing if it is."""
        if node.kind == "not":
            yield from self._split(node.children[0], not wanted, clause)
        elif node.kind == "choice":
            test, then, otherwise = node.children
            if isinstance(taken := self._outcome(test), bool):
                yield from self._split(then if taken else otherwise, wanted, clause)
            else:
                yield from self._interrupted(taken, clause)
        elif operands := _required_operands(node, wanted):
            for index, operand in enumerate(operands):
                siblings = (*clause.siblings, *operands[:index], *operands[index + 1 :])
                yield from self._split(operand, wanted, Clause(operand, siblings, wanted))
        elif node.kind in ("and", "or"):
            yield from self._alternatives(node.children, wanted, clause)
        elif _needs_all_of(node, wanted, "each"):
            yield from self._items(node.children[0], wanted, clause)
        elif not isinstance(outcome := self._outcome(node), bool):
            yield from self._interrupted(outcome, clause)
        elif outcome != wanted:
            yield from ((clause, blame) for blame in self._blamer.explain(node, wanted))

    def _interrupted(self, cause: Blame | None, clause: Clause) -> _Faults:
        if cause:
            yield clause, cause
        else:
            self.was_skipped = True

    def _items(self, loop: Node, wanted: bool, clause: Clause) -> _Faults:
        body, condition = loop.children[0], loop.children[2:]
        inner = Clause(body, clause.siblings, wanted)
        unfiltered = replace(loop, children=loop.children[:2])
        bind_each_item = self._blamer.compiler.lazily(unfiltered, lambda scope: None)
        try:
            for _ in bind_each_item(self._blamer.scope):
                is_included = self._outcome(condition[0]) if condition else True
                if not isinstance(is_included, bool):
                    yield from self._interrupted(is_included, inner)
                elif is_included:
                    yield from self._split(body, wanted, inner)
        except (Skipped, Undefined) as no_list:
            yield from self._interrupted(self._cause_of(no_list), clause)

    def _alternatives(self, options: tuple[Node, ...], wanted: bool, clause: Clause) -> _Faults:
        """Yield the faults of one option, if none of them is `wanted`."""
        for option in options:
            outcome = self._outcome(option)
            if outcome is wanted:
                return
            if outcome is None and option is not options[-1]:
                self.was_skipped = True
                return
            if not isinstance(outcome, bool):
                yield from self._split(option, wanted, clause)
                return
        main = _main_option(options, wanted)
        others = [
            next(self._split(each, wanted, clause))[1] for each in options if each is not main
        ]
        for inner, blame in self._split(main, wanted, clause):
            yield inner, either(others, blame)


def _required_operands(node: Node, wanted: bool) -> tuple[Node, ...]:
    """Return the operands of a node that is `wanted` only if all of them are."""
    if node.kind == ("and" if wanted else "or"):
        return node.children
    return node.children[0].children if _needs_all_of(node, wanted, "list") else ()


def _needs_all_of(node: Node, wanted: bool, argument_kind: str) -> bool:
    """Whether a node is `all(...)`, or a negated `any(...)`, with this kind of argument."""
    return node.function == ("all" if wanted else "any") and node.children[0].kind == argument_kind


def _main_option(options: tuple[Node, ...], wanted: bool) -> Node:
    """Return the option that states the requirement, where the others excuse from it.

    That is the last one, unless it is a flag after several clauses: `(a and b) or off == true`.
    """
    several = [
        option
        for option in options
        if _required_operands(option, wanted) or _needs_all_of(option, wanted, "each")
    ]
    return several[-1] if several and _is_flag(options[-1]) else options[-1]


def _is_flag(node: Node) -> bool:
    if node.kind == "not":
        return _is_flag(node.children[0])
    if node.kind == "compare":
        return any(side.kind == "literal" and type(side.value) is bool for side in node.children)
    return node.kind in ("name", "field")
