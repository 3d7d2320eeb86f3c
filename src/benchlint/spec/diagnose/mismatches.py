"""Messages for values of the wrong type."""

import math

from pydantic_core import ErrorDetails

from benchlint.core.findings import Fix, Problem
from benchlint.core.limits import MAX_EXPRESSION_CHARACTERS
from benchlint.core.phrases import WANTED, describe, name_of, show
from benchlint.core.source import Edit, KeyPath, Span
from benchlint.document.scalars import resolve
from benchlint.spec.diagnose.advice import COMMA_HELP, COMMA_IN_NUMBER, advice_on
from benchlint.spec.fixes import value_fix
from benchlint.spec.locator import Locator

_MEASURED = ("dimension", "quantity", "measure", "number", "count")


def mismatch(locator: Locator, path: KeyPath, error: ErrorDetails) -> Problem:
    """The problem of a value that the models refused."""
    value, kind = error["input"], error["type"]
    if kind == "string_too_long" or (kind in _MEASURED and _is_too_long(locator, path, value)):
        message = (
            f"{name_of(path)} is longer than the limit of {MAX_EXPRESSION_CHARACTERS:,} characters"
        )
        return locator.problem("LIMIT.LENGTH", path, message, "shorten it, or split it in two")
    if kind == "dimension":
        context = error["ctx"]
        message = f"{name_of(path)} cannot be converted to {context['unit']}: {context['reason']}"
        units = f"give a unit that converts to `{context['unit']}`, or no unit if it is in that one"
        return locator.problem("SPEC.DIMENSION", path, message, units)
    wanted = WANTED.get(kind, "another kind of value")
    if isinstance(value, float) and not math.isfinite(value) and "input_range" not in path:
        wanted = wanted.replace("a number", "a finite number")
    message = f"{name_of(path)} must be {wanted}, but it is {describe(value)}"
    help: str | None
    if (bare := _without_punctuation(kind, value)) is not None:
        help, place = f"write `{bare}`", locator.locate(path)
        removal = Fix("Remove the punctuation", (Edit(*place.value, bare),), safe=True)
        fix = None if place.style or place.alias else removal
    else:
        help, meant = advice_on(path, kind, value)
        fix = None if meant is None else value_fix(locator, path, meant, safe=False)
    return locator.problem("SPEC.TYPE", path, message, help, fix=fix)


def _is_too_long(locator: Locator, path: KeyPath, value: object) -> bool:
    start, end = locator.locate(path).value
    return not isinstance(value, list | dict) and end - start > MAX_EXPRESSION_CHARACTERS


def _without_punctuation(kind: str, value: object) -> str | None:
    """The value without its last character, if that is a leftover as in `steps: 100,`."""
    if not isinstance(value, str) or not value.endswith(tuple(",;，；。")):
        return None
    return value[:-1] if would_do(kind, resolve(value[:-1])) else None


def would_do(kind: str, value: object) -> bool:
    """Whether another reading of a text is what a field with this kind of error wanted."""
    wanted = {"count": (int,), "number": (int, float), "bool_type": (bool,)}
    return type(value) in wanted.get(kind, ())


def split_number(locator: Locator, path: KeyPath, previous: KeyPath) -> Problem | None:
    """The problem, if `path` is a key such as the `000` that YAML makes of `{B: 10,000}`."""
    key, value = locator.locate(path).key, locator.locate(previous).value
    if not key:
        return None
    span = Span(value.start, key.end)
    if not COMMA_IN_NUMBER.fullmatch(whole := locator.written(span)):
        return None
    message = f"{name_of(previous)} must be one number, but the comma splits {show(whole)}"
    return Problem("SPEC.TYPE", message, span, COMMA_HELP, locator.base + previous, cause=span)
