"""Turns a checked tree into a closure. Nothing here reaches `eval` or a value's attributes."""

import operator
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from benchlint.core.phrases import describe
from benchlint.core.values import INVALID, MISSING
from benchlint.expr.checker import kind_of
from benchlint.expr.functions import (
    BOOLEAN,
    CONDITIONS,
    CONTAINER,
    LIST,
    NUMBER,
    TYPE_TESTS,
    Function,
    Kind,
)
from benchlint.expr.keys import absent_part
from benchlint.expr.plurals import is_own_key, item_meant
from benchlint.expr.runtime import (
    NUMBERS,
    Evaluator,
    Scope,
    Skipped,
    Undefined,
    child,
    contains,
    equal,
    is_among,
    readable,
)
from benchlint.expr.syntax import Node

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_LARGEST = 1e308
_SHORT_LIST = 64
_MOST_KEPT = 100_000


class Compiler:
    def __init__(self, functions: Mapping[str, Function]) -> None:
        self.functions = functions
        # A failure runs the parts of its rule again, so their closures are kept.
        kept = lru_cache(maxsize=_MOST_KEPT)
        self.value = kept(self._value)
        self.condition = kept(self._condition)
        self.complaints = kept(self._complaints)

    def _value(self, node: Node) -> Evaluator:
        """Return a closure that gives a node's value. Each kind has a method, such as `_call`."""
        evaluate: Evaluator = getattr(self, f"_{node.kind}")(node)
        return _worked_out_once(node, evaluate) if node.is_shared and node.children else evaluate

    def _constant(self, node: Node) -> Any:
        """Return the value of a literal, or of a list or a plain call of literals. Else MISSING."""
        if node.kind == "literal":
            return node.value
        if any(child.kind != "literal" for child in node.children):
            return MISSING
        values = [child.value for child in node.children]
        if node.kind == "call" and (function := self.functions[node.value]).is_constant:
            return function.call(*values)
        return values if node.kind == "list" else MISSING

    def _condition(self, node: Node) -> Evaluator:
        """Return a closure that gives true or false. A missing field is false."""
        evaluate = self.value(node)
        if kind_of(node, self.functions) is BOOLEAN:
            return evaluate
        return lambda scope: _truth(node, evaluate(scope))

    def typed(self, node: Node, kind: Kind, user: str) -> Evaluator:
        """Return a closure that gives a `kind` of value, for the operator or function `user`."""
        if kind is CONDITIONS:
            if node.kind == "each":
                return self.lazily(node, self.condition(node.children[0]))
            items = self.typed(node, LIST, user)
            return lambda scope: (_truth(node, readable(item)) for item in items(scope))
        evaluate, types = self.value(node), kind.types
        if types is None or node.kind == "literal" or kind_of(node, self.functions) is kind:
            return evaluate

        def run(scope: Scope) -> Any:
            found = evaluate(scope)
            if type(found) in types:
                return found
            raise Undefined(node, found, f"`{user}` needs {kind.name}")

        return run

    def lazily(self, each: Node, result: Evaluator) -> Callable[[Scope], Iterator[Any]]:
        """Return a loop's results one by one. Its variable stays bound where the caller stops."""
        name, items = each.value, self.typed(each.children[1], LIST, "for")
        wanted = self.condition(each.children[2]) if len(each.children) > 2 else None

        def run(scope: Scope) -> Iterator[Any]:
            for index, item in enumerate(items(scope)):
                scope.indexes[name], scope.variables[name] = index, item
                if wanted is None or wanted(scope):
                    yield result(scope)

        return run

    def _complaints(self, call: Node) -> Evaluator:
        """Return a closure that gives the complaints of a check, where `value` gives a verdict."""
        return self._calling(self.functions[call.value].call, call)

    def _calling(self, run: Callable[..., Any], call: Node) -> Evaluator:
        function, nodes = self.functions[call.value], call.children
        pairs = zip(nodes, function.parameters, strict=True)
        arguments = [self.typed(node, kind, call.value) for node, kind in pairs]
        if function.scoped:
            if not arguments:
                return run
            arguments.insert(0, lambda scope: scope)
        if len(arguments) == 1:
            (only,) = arguments
            if nodes[0].kind == "self" and function.parameters[0] is not CONDITIONS:
                # The commonest call of all. `only` is left to say what is wrong with the value.
                types = function.parameters[0].types or ()
                return lambda scope: run(scope.value if type(scope.value) in types else only(scope))
            return lambda scope: run(only(scope))
        if len(arguments) != 2:
            return lambda scope: run(*[each(scope) for each in arguments])
        first, second = arguments
        if (constant := self._constant(nodes[-1])) is not MISSING:
            return lambda scope: run(first(scope), constant)
        return lambda scope: run(first(scope), second(scope))

    def _call(self, node: Node) -> Evaluator:
        if (constant := self._constant(node)) is not MISSING:
            return lambda scope: constant
        # The commonest functions are worked out in place, which saves a call.
        if node.value == "exists":
            operand = self.value(node.children[0])
            return lambda scope: operand(scope) is not MISSING
        if node.value in TYPE_TESTS and (types := TYPE_TESTS[node.value].types):
            operand = self.value(node.children[0])
            return lambda scope: type(operand(scope)) in types
        if node.value == "default" and (other := self._constant(node.children[1])) is not MISSING:
            operand = self.value(node.children[0])
            return lambda scope: other if (found := operand(scope)) is MISSING else found
        function = self.functions[node.value]
        if function.passes:
            return self._calling(function.passes, node)
        invoke = self._calling(function.call, node)
        return (lambda scope: not invoke(scope)) if function.is_check else invoke

    def _literal(self, node: Node) -> Evaluator:
        constant = node.value
        return lambda scope: constant

    def _list(self, node: Node) -> Evaluator:
        if (constants := self._constant(node)) is not MISSING:
            return lambda scope: constants
        items = [self.value(item) for item in node.children]
        return lambda scope: [item(scope) for item in items]

    def _each(self, node: Node) -> Evaluator:
        results = self.lazily(node, self.value(node.children[0]))
        return lambda scope: list(results(scope))

    def _root(self, node: Node) -> Evaluator:
        return operator.attrgetter("root")

    def _self(self, node: Node) -> Evaluator:
        return operator.attrgetter("value")

    def _variable(self, node: Node) -> Evaluator:
        name = node.value

        def run(scope: Scope) -> Any:
            found = scope.variables.get(name, MISSING)
            if found is INVALID:
                raise Skipped
            return found

        return run

    def _name(self, node: Node) -> Evaluator:
        name = node.value

        def run(scope: Scope) -> Any:
            matched = scope.value
            if type(matched) is dict and name in matched:
                found = matched[name]
                if found is INVALID:
                    raise Skipped
                return found
            return matched if name in scope.path and is_own_key(scope, name) else MISSING

        return run

    def _field(self, node: Node) -> Evaluator:
        names: list[str] = []
        while node.kind == "field":
            names.insert(0, node.value)
            (node,) = node.children
        base = None if node.kind == "root" else self.value(node)

        def run(scope: Scope) -> Any:
            found = base(scope) if base else scope.root
            for name in names:
                if type(found) is not dict and (
                    type(found) is not list or type(found := item_meant(scope, found)) is not dict
                ):
                    return MISSING
                found = found.get(name, MISSING)
                if found is INVALID:
                    raise Skipped
            return found

        return run

    def _index(self, node: Node) -> Evaluator:
        container, index = map(self.value, node.children)
        if type(position := self._constant(node.children[1])) is int:
            return lambda scope: child(container(scope), position)

        def run(scope: Scope) -> Any:
            found, step = container(scope), index(scope)
            if type(found) is list and type(step) is str:
                found = item_meant(scope, found)
            return child(found, step)

        return run

    def _has(self, node: Node) -> Evaluator:
        paths = node.value
        if len(paths) == 1 and (key := paths[0]).isidentifier():
            return lambda scope: type(scope.value) is dict and key in scope.value

        def run(scope: Scope) -> bool:
            keys = scope.value if type(scope.value) is dict else ()
            for path in paths:
                if path not in keys and (path.isidentifier() or absent_part(scope, path)):
                    return False
            return True

        return run

    def _not(self, node: Node) -> Evaluator:
        (test,) = node.children
        if test.function == "exists":
            subject = self.value(test.children[0])
            return lambda scope: subject(scope) is MISSING
        operand = self.condition(test)
        return lambda scope: not operand(scope)

    def _and(self, node: Node) -> Evaluator:
        operands = list(map(self.condition, node.children))

        def run(scope: Scope) -> bool:
            for operand in operands:
                if not operand(scope):
                    return False
            return True

        return run

    def _or(self, node: Node) -> Evaluator:
        operands = list(map(self.condition, node.children))

        def run(scope: Scope) -> bool:
            for operand in operands:
                if operand(scope):
                    return True
            return False

        return run

    def _choice(self, node: Node) -> Evaluator:
        test = self.condition(node.children[0])
        then, otherwise = map(self.value, node.children[1:])
        return lambda scope: then(scope) if test(scope) else otherwise(scope)

    def _compare(self, node: Node) -> Evaluator:
        if node.value in _ORDERINGS:
            return self._ordering(node)
        if node.value in ("==", "!="):
            return self._equality(node)
        holds = self._membership(node)
        return holds if node.value == "in" else lambda scope: not holds(scope)

    def _equality(self, node: Node) -> Evaluator:
        left, right = map(self.value, node.children)
        constant, wanted = self._constant(node.children[1]), node.value == "=="
        if type(constant) is str or constant == []:
            return lambda scope: (left(scope) == constant) is wanted
        if type(constant) is bool or constant is None:
            return lambda scope: (left(scope) is constant) is wanted
        if type(constant) in NUMBERS:

            def run(scope: Scope) -> bool:
                found = left(scope)
                is_equal = found == constant if type(found) in NUMBERS else equal(found, constant)
                return is_equal is wanted

            return run
        return lambda scope: equal(left(scope), right(scope)) is wanted

    def _membership(self, node: Node) -> Evaluator:
        item = self.value(node.children[0])
        constants = self._constant(node.children[1])
        if type(constants) is list and all(type(each) is str for each in constants):
            words = frozenset(constants)
            return lambda scope: type(found := item(scope)) is str and found in words
        container = self.typed(node.children[1], CONTAINER, node.value)
        is_stored = node.children[1].kind not in ("list", "each")

        def run(scope: Scope) -> bool:
            items, wanted = container(scope), item(scope)
            if len(items) > _SHORT_LIST and is_stored and type(items) is list:
                return is_among(scope, items, wanted)
            return contains(items, wanted)

        return run

    def _ordering(self, node: Node) -> Evaluator:
        left, right = map(self.value, node.children)
        compare = _ORDERINGS[node.value]

        def run(scope: Scope) -> Any:
            a, b = left(scope), right(scope)
            if (type(a) in NUMBERS and type(b) in NUMBERS) or type(a) is type(b) is str:
                return compare(a, b)
            blames_right = type(a) in NUMBERS or node.children[0].kind == "literal"
            if blames_right and node.children[1].kind != "literal":
                raise Undefined(node.children[1], b, f"it is compared with {describe(a)}")
            raise Undefined(node.children[0], a, f"`{node.value}` compares it with {describe(b)}")

        bound = self._constant(node.children[1])
        if type(bound) not in NUMBERS:
            return run
        return lambda scope: compare(a, bound) if type(a := left(scope)) in NUMBERS else run(scope)

    def _compute(self, node: Node) -> Evaluator:
        left, right = (self.typed(side, NUMBER, node.value) for side in node.children)
        compute, divides = _ARITHMETIC[node.value], node.value == "/"

        def run(scope: Scope) -> Any:
            a, b = left(scope), right(scope)
            if divides and b == 0:
                raise Undefined(node.children[1], b, "nothing can be divided by it")
            result = compute(a, b)
            # An integer that is too large for a float would make later arithmetic raise.
            return compute(float(a), float(b)) if abs(result) > _LARGEST else result

        return run


def _worked_out_once(let: Node, evaluate: Evaluator) -> Evaluator:
    def run(scope: Scope) -> Any:
        values = scope.let_values
        if let not in values:
            values[let] = evaluate(scope)
        return values[let]

    return run


def _truth(node: Node, found: object) -> bool:
    if found is True or found is False or found is MISSING:
        return found is True
    raise Undefined(node, found, "a condition must be true or false")
