"""The functions that need to know nothing about specs."""

import re
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from benchlint.core.phrases import listing, show
from benchlint.core.source import KeyPath
from benchlint.core.values import INVALID, MISSING, value_at
from benchlint.expr.plurals import as_singular
from benchlint.expr.runtime import NUMBERS, Scope, Skipped, contains, identity
from benchlint.expr.searching import compiled, search_in_time

# Values of these types can be compared as they are, without `identity`.
_OWN_IDENTITY = NUMBERS | {str}


class Kind(NamedTuple):
    """The values that a parameter takes. With no `types` it takes any, even a missing one."""

    name: str
    types: tuple[type, ...] | None
    # Says what is wrong with a literal. If it is set, the argument must be a literal.
    fault_in: Callable[[str], str | None] | None = None


def pattern_fault(pattern: str) -> str | None:
    try:
        compiled(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        return f"{show(pattern)} is not a regular expression: {getattr(error, 'msg', 'too large')}"
    return None


ANY = Kind("anything", None)
BOOLEAN = Kind("true or false", (bool,))
NUMBER = Kind("a number", (int, float))
TEXT = Kind("text", (str,))
PATTERN = Kind("a regular expression in quotes", (str,), pattern_fault)
LIST = Kind("a list", (list,))
MAPPING = Kind("a mapping", (dict,))
CONTAINER = Kind("a list, a mapping or text", (list, dict, str))
MEASURE = Kind("text or a number", (str, int, float))
CONDITIONS = Kind("a list of conditions", (list,))


class Complaint(NamedTuple):
    """Why a check failed. `steps` lead from its first argument to the fault."""

    reason: str
    steps: KeyPath = ()


Complaints = Sequence[Complaint]


class Function(NamedTuple):
    call: Callable[..., Any]
    parameters: tuple[Kind, ...]
    returns: Kind = ANY
    # A check returns its complaints, each of which becomes a finding. Expressions see a verdict.
    is_check: bool = False
    # The scope is passed before the arguments.
    scoped: bool = False
    # For a check that often fails: its answer alone, without the work of wording a Complaint.
    passes: Callable[..., bool] | None = None

    @property
    def is_constant(self) -> bool:
        """Whether it takes only literals, so that a call can be worked out once."""
        return not (self.scoped or self.is_check) and all(kind.fault_in for kind in self.parameters)


def check(call: Callable[..., Complaints], *parameters: Kind, **options: Any) -> Function:
    return Function(call, parameters, BOOLEAN, is_check=True, **options)


def _matches(search: Callable[[str, str], object]) -> Function:
    def passes(text: str, pattern: str) -> bool:
        return bool(search(pattern, text))

    def call(text: str, pattern: str) -> Complaints:
        if passes(text, pattern):
            return ()
        return [Complaint(f"{show(text)} does not match {show(pattern)}")]

    return check(call, TEXT, PATTERN, passes=passes)


def _contains_any(container: Any, items: list[Any]) -> Complaints:
    if any(contains(container, item) for item in items):
        return ()
    return [Complaint(f"{show(container)} must contain {listing(items)}")]


def _unique(items: list[Any]) -> Complaints:
    keys = items if _OWN_IDENTITY.issuperset(map(type, items)) else list(map(identity, items))
    if len(set(keys)) == len(items):
        return ()
    first_at: dict[Hashable, int] = {}
    return [
        Complaint(f"{show(items[index])} is repeated", (index,))
        for index, key in enumerate(keys)
        if first_at.setdefault(key, index) != index
    ]


def _of_numbers(combine: Callable[[list[Any]], Any]) -> Function:
    """Return a function of a list of numbers. Any other list, or an empty one, has no result."""

    def call(items: list[Any]) -> Any:
        if items and NUMBERS.issuperset(map(type, items)):
            return combine(items)
        if INVALID in items:
            raise Skipped
        return MISSING

    return Function(call, (LIST,))


def _key(scope: Scope) -> Any:
    return as_singular(scope.path)[-1] if scope.path else MISSING


def _parent(scope: Scope) -> Any:
    return value_at(scope.root, as_singular(scope.path)[:-1]) if scope.path else MISSING


def _is(kind: Kind) -> Function:
    return Function(lambda value: type(value) in (kind.types or ()), (ANY,), BOOLEAN)


TYPE_TESTS = {"is_number": NUMBER, "is_text": TEXT, "is_list": LIST, "is_mapping": MAPPING}
FUNCTIONS: dict[str, Function] = {
    "exists": Function(lambda value: value is not MISSING, (ANY,), BOOLEAN),
    "matches": _matches(lambda pattern, text: compiled(pattern).search(text)),
    "contains_any": check(_contains_any, CONTAINER, LIST),
    "len": Function(len, (CONTAINER,), NUMBER),
    "abs": Function(abs, (NUMBER,), NUMBER),
    "all": Function(all, (CONDITIONS,), BOOLEAN),
    "any": Function(any, (CONDITIONS,), BOOLEAN),
    "unique": check(_unique, LIST),
    "min": _of_numbers(min),
    "max": _of_numbers(max),
    "sum": _of_numbers(sum),
    "keys": Function(list, (MAPPING,), LIST),
    "values": Function(lambda mapping: list(mapping.values()), (MAPPING,), LIST),
    "lower": Function(str.lower, (TEXT,), TEXT),
    "replace": Function(str.replace, (TEXT, TEXT, TEXT), TEXT),
    "default": Function(lambda value, other: other if value is MISSING else value, (ANY, ANY)),
    **{name: _is(kind) for name, kind in TYPE_TESTS.items()},
    "key": Function(_key, (), scoped=True),
    "path": Function(lambda scope: list(scope.path), (), LIST, scoped=True),
    "parent": Function(_parent, (), scoped=True),
}
# What differs for users' rules, whose regular expressions nobody has vetted.
TIME_LIMITED = {"matches": _matches(search_in_time)}
