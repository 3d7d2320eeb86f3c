"""`when`: JSONPath as jsonpath-ng's extended parser reads it."""

import re
import warnings
from collections.abc import Iterator
from functools import cache
from typing import Any

from benchlint.expr.functions import pattern_fault
from benchlint.memo import Memo
from benchlint.phrases import show
from benchlint.source import KeyPath

# For each level, the keys to enter, or None for every child.
Steps = list[list[str] | None]

_PLAIN_STEPS = Memo("selectors", "jsonpath_ng", __file__)
_LONGEST = 1_000


class SelectorError(ValueError):
    def __init__(self, message: str, help: str | None = None) -> None:
        super().__init__(message)
        self.help = help


def plain_steps(selector: str) -> Steps | None:
    """The steps of a selector that has only keys and wildcards, which a shared walk can follow."""
    steps: Steps | None = _PLAIN_STEPS.get(selector, lambda text: _steps(_parse(text)))
    return steps


def select(selector: str, root: Any) -> Iterator[tuple[KeyPath, Any]]:
    for match in _parse(selector).find(root):
        yield _path_of(match), match.value


@cache
def _parse(selector: str) -> Any:
    from jsonpath_ng.exceptions import JSONPathError

    if len(selector) > _LONGEST:
        raise SelectorError(f"the selector is longer than the limit of {_LONGEST:,} characters")
    # jsonpath-ng drops the backslash, so `\n` and `\u00e9` would silently match something else.
    for escape in re.findall(r"\\[^\s@$]|\\\Z", selector):
        if escape[1:] not in ("'", '"', "\\", "/"):
            help = "write the character itself; in a regular expression, double the backslash"
            raise SelectorError(f"the escape {show(escape)} is not supported in `when`", help)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = _parser().parse(selector)
        _refuse_unsupported(tree)
    except SelectorError:
        raise
    except (JSONPathError, ValueError, RecursionError, re.error) as error:
        raise _reworded(selector, str(error)) from None
    return tree


@cache
def _parser() -> Any:
    from jsonpath_ng.ext.parser import ExtendedJsonPathParser

    return ExtendedJsonPathParser()


def _reworded(selector: str, theirs: str) -> SelectorError:
    found = re.search(r"near token (.+) \(|Unexpected character: (\S)", theirs)
    token = found and (found[1] or found[2])
    reason = f"{show(token)} is not expected there" if token else "it is incomplete"
    help = "write keys, `[*]`, `..` and filters, as in `$.robustness.shift_tests[?(@.unit=='dB')]`"
    if token and not token.isascii():
        help = "put a key with other letters than ASCII in brackets: `$['Δ_rel']`"
    return SelectorError(f"{show(selector)} is not a selector: {reason}", help)


def _refuse_unsupported(node: Any) -> None:
    kind = type(node).__name__
    if kind in (
        "_Intersect",
        "SortedThis",
        "Operation",
        "Split",
        "Sub",
        "Str",
        "Parent",
        "Len",
        "Keys",
        "Path",
    ):
        raise SelectorError(
            "`when` only selects: it cannot sort, intersect, calculate or go to a parent",
            "select the node, and do that in `assert`",
        )
    if kind == "Expression" and node.op == "=~":
        is_text = isinstance(node.value, str)
        if fault := pattern_fault(node.value) if is_text else "`=~` needs a pattern in quotes":
            raise SelectorError(fault)
    for part in getattr(node, "__dict__", {}).values():
        for each in part if isinstance(part, list) else [part]:
            _refuse_unsupported(each)


def _steps(node: Any) -> Steps | None:
    from jsonpath_ng import Child, Fields, Root

    if isinstance(node, Root):
        return []
    if not isinstance(node, Child) or (steps := _steps(node.left)) is None:
        return None
    if isinstance(node.right, Fields):
        return [*steps, list(node.right.fields)]
    return [*steps, None] if type(node.right).__name__ == "Wildcard" else None


def _path_of(match: Any) -> KeyPath:
    steps: list[str | int] = []
    while match.context is not None:
        if fields := getattr(match.path, "fields", None):
            steps.append(fields[0])
        elif indices := getattr(match.path, "indices", None):
            steps.append(indices[0] % len(match.context.value))
        match = match.context
    return tuple(reversed(steps))
