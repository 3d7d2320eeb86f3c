"""Explains one test that failed: which value is at fault, and why."""

from collections.abc import Iterator
from typing import NamedTuple

from benchlint.core.phrases import describe, listing, name_of, plain, show
from benchlint.core.source import KeyPath
from benchlint.expr.functions import TYPE_TESTS, Complaints
from benchlint.expr.keys import absent_part
from benchlint.expr.references import References
from benchlint.expr.runtime import Undefined
from benchlint.expr.syntax import Node

_OPPOSITES = {"==": "!=", "<": ">=", ">": "<=", "in": "not in"}
_OPPOSITES |= {opposite: operator for operator, opposite in _OPPOSITES.items()}
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
_DEMANDS = {
    "==": "be",
    "!=": "not be",
    "in": "be",
    "not in": "not be",
    "<": "be less than",
    "<=": "be at most",
    ">": "be greater than",
    ">=": "be at least",
}


class Blame(NamedTuple):
    path: KeyPath
    fact: str
    demand: str = ""
    # Keys that the value at `path` lacks.
    absent: tuple[str, ...] = ()
    # The part of the expression that had no value, if that is why the test failed.
    undefined: Node | None = None

    @classmethod
    def of_absence(cls, path: KeyPath, keys: tuple[str, ...]) -> "Blame":
        return cls(path, f"{name_of(path)} is missing {listing(keys, 'and')}", absent=keys)

    @property
    def sentence(self) -> str:
        return f"{self.fact}, but must {self.demand}" if self.demand else self.fact

    @property
    def faults(self) -> list[KeyPath]:
        """The paths of the values that are wrong or missing."""
        return [(*self.path, key) for key in self.absent] or [self.path]


class Blamer(References):
    def undefined(self, error: Undefined) -> Blame:
        fact = error.sentence(self._subject(error.node))
        return Blame(self.place(error.node), fact, undefined=error.node)

    def explain(self, test: Node, wanted: bool) -> Iterator[Blame]:
        """Yield the faults that made a test the opposite of `wanted`."""
        path = self.scope.path
        if test.kind == "compare":
            yield self._comparison(test, wanted)
        elif test.kind == "has" and wanted:
            yield from self._absences(test)
        elif test.kind == "has":
            last = test.value[-1]
            yield Blame((*path, *last.split(".")), f"{show(last)} is not allowed here")
        elif test.kind == "literal":
            yield Blame(path, f"{name_of(path)} is not allowed here")
        elif test.function == "exists":
            verdict = "missing" if wanted else "not allowed here"
            (argument,) = test.children
            yield Blame(self.place(argument), f"{self._subject(argument)} is {verdict}")
        elif test.kind == "call" and wanted and self.compiler.functions[test.value].is_check:
            yield from self._complaints(test)
        elif test.kind == "call":
            yield self._call(test, wanted)
        else:
            yield Blame(self.place(test), self._fact(test), f"be {show(wanted)}")

    def _call(self, call: Node, wanted: bool) -> Blame:
        place, arguments = self.place(call), call.children
        if kind := TYPE_TESTS.get(call.value):
            fact = f"{self._subject(arguments[0])} is {describe(self.evaluate(arguments[0]))}"
            return Blame(place, fact, f"be {kind.name}" if wanted else f"not be {kind.name}")
        if call.value in ("any", "all") and arguments[0].kind == "each":
            body, items = arguments[0].children[:2]
            amount = "no item" if wanted else "every item"
            fact = f"{amount} of {self._subject(items)} meets {_quoted(body)}"
            return Blame(self.place(items), fact)
        return Blame(
            place, f"{_quoted(call)} is {plain(self.evaluate(call))}", f"be {plain(wanted)}"
        )

    def _subject(self, node: Node) -> str:
        if node.function == "len":
            return f"the length of {self._subject(node.children[0])}"
        path = self.path_of(node)
        return _quoted(node) if path is None else name_of(path)

    def _fact(self, node: Node) -> str:
        return f"{self._subject(node)} is {show(self.evaluate(node))}"

    def _comparison(self, node: Node, wanted: bool) -> Blame:
        left, right = node.children
        operator = node.value if wanted else _OPPOSITES[node.value]
        if left.kind == "literal" and right.kind not in ("literal", "list"):
            if operator not in _MIRRORED:
                demand = f"{operator.removesuffix('in')}contain {show(left.value)}"
                return Blame(self.place(right), self._fact(right), demand)
            left, right, operator = right, left, _MIRRORED[operator]
        other = self.evaluate(right)
        if isinstance(other, list | dict) and operator not in _MIRRORED:
            goal = listing(other)
        elif operator not in _MIRRORED:
            goal = f"part of {show(other)}"
        elif self.path_of(right) is None:
            goal = show(other)
        else:
            goal = f"{self._subject(right)} ({show(other)})"
        if operator == "!=" and right.kind == "literal":
            return Blame(self.place(left), f"{self._subject(left)} must not be {goal}")
        return Blame(self.place(left), self._fact(left), f"{_DEMANDS[operator]} {goal}")

    def _absences(self, node: Node) -> Iterator[Blame]:
        """Yield one blame for each mapping that lacks keys."""
        absent: dict[KeyPath, dict[str, None]] = {}
        for mapping, steps in filter(None, (absent_part(self.scope, key) for key in node.value)):
            absent.setdefault(mapping, {})[str(steps[0])] = None
        return (Blame.of_absence(mapping, tuple(keys)) for mapping, keys in absent.items())

    def _complaints(self, call: Node) -> Iterator[Blame]:
        """Yield each complaint of a check, at the part of its first argument that it names."""
        argument = call.children[0]
        complaints: Complaints = self.compiler.complaints(call)(self.scope)
        if argument.kind == "each" and complaints[0].steps:
            # The loop runs again, so that its variable is bound to the item that is reported.
            reasons = {complaint.steps[0]: complaint.reason for complaint in complaints}
            loop = self.compiler.lazily(argument, lambda scope: None)
            for index, _ in enumerate(loop(self.scope)):
                if index in reasons:
                    yield Blame(self.place(argument.children[0]), reasons[index])
            return
        path = self.path_of(argument)
        for complaint in complaints:
            place = self.place(argument) if path is None else (*path, *complaint.steps)
            yield Blame(place, complaint.reason)


def _quoted(node: Node) -> str:
    """Return a part of a rule for a message: on one line, and never cut short."""
    return f"`{' '.join(node.text.split())}`"


def either(others: list[Blame], blame: Blame) -> Blame:
    """Return `blame`, widened by the failed alternatives that are about the same value."""
    blames = [*others, blame]
    if all(each.path == blame.path and len(each.absent) == 1 for each in blames):
        keys = tuple(dict.fromkeys(each.absent[0] for each in blames))
        if len(keys) > 1:
            fact = f"{name_of(blame.path)} needs one of {listing(keys)}"
            return Blame(blame.path, fact, absent=blame.absent)
    demands = [each.demand for each in blames if each.fact == blame.fact and each.demand]
    return blame._replace(demand=" or ".join(dict.fromkeys(demands)))
