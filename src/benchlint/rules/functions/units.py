"""Functions for rules about units, durations and formulas."""

import math
import re
from collections.abc import Callable
from typing import Any

from benchlint.core.values import MISSING, rounded
from benchlint.expr.functions import ANY, BOOLEAN, LIST, MEASURE, NUMBER, TEXT, Function, Kind
from benchlint.expr.runtime import Scope, Skipped, child
from benchlint.rules.functions.adapters import as_check, or_missing, or_skipped
from benchlint.units.dimensions import BUILT_IN_SYMBOLS, common_dimension
from benchlint.units.durations import parse_duration
from benchlint.units.formulas import Term, form_of, integrands, parse_formula, unbracketed
from benchlint.units.quantities import convert, parse_quantity, refuse_if_long, require_dimension
from benchlint.units.registry import UnitError, unit


def _require_unit(text: str | float) -> None:
    refuse_if_long(str(text))
    unit(str(text))


def _fault_in_unit(text: str) -> str | None:
    try:
        _require_unit(text)
    except UnitError as error:
        return str(error)
    return None


_UNIT = Kind("a unit in quotes", (str,), _fault_in_unit)


def _check_dim(quantity: str | float, like: str) -> None:
    text = str(quantity)
    require_dimension(text, parse_quantity(text).dimension, unit(like).dimension)


def _unit_size(name: str | float, to: str) -> float:
    """Return how many of `to` one of the unit is: 1000 for `s` in `ms`."""
    _require_unit(name)
    _check_dim(name, to)
    return rounded(parse_quantity(str(name)).magnitude / unit(to).factor)


def _fits_built_in(quantity: str | float, symbol: str) -> None:
    if symbol in BUILT_IN_SYMBOLS:
        _check_dim(quantity, BUILT_IN_SYMBOLS[symbol])


def _declared_symbols(scope: Scope) -> Callable[[str], str | None]:
    declared = child(child(scope.root, "metrology"), "symbols")

    def dimension(name: str) -> str | None:
        quantity = child(declared, name)
        try:
            return None if quantity is MISSING else parse_quantity(str(quantity)).dimension
        except UnitError:
            # The declaration has its own finding.
            raise Skipped from None

    return dimension


def _check_formula(scope: Scope, formula: str, defines: Any) -> None:
    """Require one dimension of a formula's sides, and of the symbol that it `defines`."""
    sides = parse_formula(formula)
    if type(defines) is str and all(side.text != defines for side in sides):
        sides = (Term("symbol", defines), *sides)
    common_dimension(sides, _declared_symbols(scope))


def _require_brackets(formula: str) -> None:
    for term in filter(None, map(unbracketed, parse_formula(formula))):
        kind = "integral" if term.operator == "∫" else "division"
        raise UnitError(f"the {kind} `{' '.join(term.text.split())}` is not in parentheses")


def _integrates(formula: str, symbol: str) -> bool:
    terms = [term for side in parse_formula(formula) for term in integrands(side)]
    return any(symbol in re.findall(r"\w+", term.text) for term in terms)


def _forms_of(formula: str) -> list[str]:
    return [form_of(side) for side in parse_formula(formula) if side.text != "T_arr"]


UNIT_FUNCTIONS = {
    "is_finite": Function(math.isfinite, (NUMBER,), BOOLEAN),
    "is_unit": as_check(_require_unit, MEASURE),
    "is_quantity": as_check(lambda quantity: parse_quantity(str(quantity)), MEASURE),
    "check_dim": as_check(_check_dim, MEASURE, _UNIT),
    "same_dimension": as_check(_check_dim, MEASURE, TEXT),
    "convert": or_missing(lambda quantity, to: convert(str(quantity), to), MEASURE, _UNIT),
    "unit_size": or_missing(_unit_size, MEASURE, _UNIT),
    "is_duration": as_check(lambda text: parse_duration(str(text)), MEASURE),
    "seconds": or_missing(lambda text: parse_duration(str(text)), MEASURE),
    "fits_built_in": as_check(_fits_built_in, MEASURE, TEXT),
    "is_formula": as_check(parse_formula, TEXT),
    "check_formula": as_check(_check_formula, TEXT, ANY, scoped=True),
    "is_bracketed": as_check(_require_brackets, TEXT),
    "forms_of": Function(or_skipped(_forms_of), (TEXT,), LIST),
    "integrates": or_missing(_integrates, TEXT, TEXT),
}
