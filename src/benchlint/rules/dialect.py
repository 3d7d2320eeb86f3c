"""Parses `when` with jsonpath-ng, and refuses what would silently select the wrong nodes."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from jsonpath_ng import jsonpath
from jsonpath_ng.exceptions import JSONPathError
from jsonpath_ng.ext.filter import And, Expression, Filter, Or
from jsonpath_ng.ext.parser import ExtendedJsonPathParser
from jsonpath_ng.jsonpath import Child, DatumInContext, Descendants, Fields, JSONPath, Root

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import show
from benchlint.core.silence import without_warnings
from benchlint.core.source import KeyPath
from benchlint.expr.functions import pattern_fault
from benchlint.expr.searching import search_in_time

_LONGEST = 1_000
_SUPPORTED = {
    *(Root, jsonpath.This, Child, Descendants, jsonpath.Where, jsonpath.WhereNot),
    *(Fields, jsonpath.Wildcard, jsonpath.Index, jsonpath.Slice),
    *(Filter, Expression, And, Or),
}


def find(selector: str, root: Any) -> Iterator[KeyPath]:
    """Yield the path of each node that a selector matches."""
    return map(_path_of, _checked(selector).find(root))


def leading_steps(selector: str) -> tuple[list[list[str] | None], bool]:
    """Return the keys and wildcards that a selector starts with, and whether that is all of it."""
    return _steps(_checked(selector))


@cache
def _checked(selector: str) -> JSONPath:
    if len(selector) > _LONGEST:
        raise BenchlintError(f"the selector is longer than the limit of {_LONGEST:,} characters")
    # jsonpath-ng drops the backslash, so `\n` and `\u00e9` would silently match something else.
    for escape in re.findall(r"\\[^\s@$]|\\\Z", selector):
        if escape[1:] not in ("'", '"', "\\", "/"):
            help = "write the character itself; in a regular expression, double the backslash"
            raise BenchlintError(f"the escape {show(escape)} is not supported in `when`", help)
    try:
        tree = _parsed(selector)
        nodes = list(_nodes(tree))
    except (JSONPathError, ValueError, RecursionError, re.error) as error:
        raise _reworded(selector, str(error)) from None
    for node in nodes:
        # The class of `a | b` has no public name.
        if type(node) not in _SUPPORTED and type(node) is not type(_parsed("a | b")):
            raise BenchlintError(
                "`when` only selects: it cannot sort, intersect, calculate or go to a parent",
                "select the node, and do that in `assert`",
            )
        if isinstance(node, Expression) and node.op == "=~":
            _limit_time(node)
    return tree


def _parsed(selector: str) -> JSONPath:
    # This also keeps two threads from using the parser at once.
    with without_warnings():
        return _parser().parse(selector)


_parser = cache(ExtendedJsonPathParser)


def _nodes(node: object) -> Iterator[JSONPath]:
    if isinstance(node, JSONPath):
        yield node
        for part in vars(node).values():
            for each in part if isinstance(part, list) else [part]:
                yield from _nodes(each)


class _Matching(JSONPath):
    """Selects the current node if it is text in which a pattern is found."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    def find(self, data: Any) -> list[DatumInContext]:
        datum = DatumInContext.wrap(data)
        is_found = isinstance(datum.value, str) and search_in_time(self.pattern, datum.value)
        return [datum] if is_found else []


def _limit_time(test: Expression) -> None:
    """Turn `path =~ pattern` into a test that `path` has a value which `_Matching` selects."""
    if not isinstance(test.value, str):
        raise BenchlintError("`=~` needs a pattern in quotes")
    if fault := pattern_fault(test.value):
        raise BenchlintError(fault)
    test.target, test.op, test.value = Child(test.target, _Matching(test.value)), None, None


def _reworded(selector: str, theirs: str) -> BenchlintError:
    found = re.search(r"near token (.+) \(|Unexpected character: (\S)", theirs)
    token = found and (found[1] or found[2])
    reason = f"{show(token)} is not expected there" if token else "it is incomplete"
    help = "write keys, `[*]`, `..` and filters, as in `$.robustness.shift_tests[?(@.unit=='dB')]`"
    if token and not token.isascii():
        help = "put a key with other letters than ASCII in brackets: `$['Δ_rel']`"
    return BenchlintError(f"{show(selector)} is not a selector: {reason}", help)


def _steps(node: JSONPath) -> tuple[list[list[str] | None], bool]:
    if not isinstance(node, Child | Descendants):
        return [], isinstance(node, Root)
    steps, is_whole = _steps(node.left)
    if is_whole and isinstance(node, Child):
        if isinstance(node.right, Fields):
            return [*steps, list(node.right.fields)], True
        if isinstance(node.right, jsonpath.Wildcard):
            return [*steps, None], True
    return steps, False


def _path_of(match: DatumInContext) -> KeyPath:
    steps: list[str | int] = []
    while match.context is not None:
        if isinstance(match.path, Fields):
            steps.append(match.path.fields[0])
        elif isinstance(match.path, jsonpath.Index):
            steps.append(match.path.indices[0] % len(match.context.value))
        match = match.context
    return tuple(reversed(steps))
