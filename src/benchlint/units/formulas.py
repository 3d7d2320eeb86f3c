"""The syntax of formulas: `T_arr = ( ∫ ( n_eff / c_ref ) d ell )`."""

import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from benchlint.core.patterns import regex
from benchlint.core.phrases import show
from benchlint.units.quantities import DECIMAL, refuse_if_long
from benchlint.units.registry import UnitError

_TOKEN = regex(rf"{DECIMAL}|[^\W\d]\w*|\*\*|\S")
_SPELLINGS = {"**": "^", "·": "*", "⋅": "*", "×": "*", "÷": "/", "−": "-"}
_MOST_NESTING = 64
# Each form of T_arr → its factors and their powers. `∫` marks those inside the integral.
_FORMS = {
    "general": {"d ell": 1, "∫ n_eff": 1, "∫ c_ref": -1},
    "factored": {"d ell": 1, "∫ n_eff": 1, "c_ref": -1},
}


class Term(NamedTuple):
    """A node of a formula's tree."""

    # `number`, `symbol`, `()`, `∫`, `+` (a sum), `*` (a product), `^` or a call such as `sqrt()`.
    operator: str
    text: str
    operands: tuple["Term", ...] = ()
    # The sign before each operand of a sum or a product.
    signs: tuple[str, ...] = ()


@lru_cache(maxsize=1024)
def parse_formula(text: str) -> tuple[Term, ...]:
    """Return the sides of an equation. A formula with no `=` has one side."""
    refuse_if_long(text)
    parser = _Parser(text.strip().strip("`"))
    sides = [parser.sum()]
    while parser.accept("="):
        sides.append(parser.sum())
    if parser.peek():
        raise parser.unexpected("an operator")
    return tuple(sides)


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(_TOKEN.finditer(text))
        self.position = 0
        self.nesting = 0

    def peek(self) -> str:
        token = self.tokens[self.position][0] if self.position < len(self.tokens) else ""
        return _SPELLINGS.get(token, token)

    def accept(self, *tokens: str) -> str:
        token = self.peek()
        if token not in tokens:
            return ""
        self.position += 1
        return token

    def expect(self, token: str, wanted: str) -> None:
        if not self.accept(token):
            raise self.unexpected(wanted)

    def unexpected(self, wanted: str) -> UnitError:
        found = f"found {show(self.peek())}" if self.peek() else "the formula ends"
        return UnitError(f"expected {wanted}, but {found}")

    def term(self, first: int, operator: str, *operands: Term, signs: tuple[str, ...] = ()) -> Term:
        text = self.text[self.tokens[first].start() : self.tokens[self.position - 1].end()]
        return Term(operator, text, operands, signs)

    def sum(self) -> Term:
        return self.chain("+", "-", self.product)

    def product(self) -> Term:
        return self.chain("*", "/", self.power)

    def chain(self, operator: str, inverse: str, operand: Callable[[], Term]) -> Term:
        first, signs, operands = self.position, [operator], [operand()]
        while sign := self.accept(operator, inverse):
            signs.append(sign)
            operands.append(operand())
        if len(operands) == 1:
            return operands[0]
        return self.term(first, operator, *operands, signs=tuple(signs))

    def power(self) -> Term:
        self.nesting += 1
        if self.nesting > _MOST_NESTING:
            raise UnitError(f"it nests deeper than the limit of {_MOST_NESTING} levels")
        first = self.position
        if sign := self.accept("+", "-"):
            term = self.term(first, "+", self.power(), signs=(sign,))
        else:
            term = self.atom()
            if self.accept("^"):
                term = self.term(first, "^", term, self.power())
        self.nesting -= 1
        return term

    def atom(self) -> Term:
        first, token = self.position, self.peek()
        if self.accept("("):
            inner = self.sum()
            self.expect(")", "an operator or `)`")
            return self.term(first, "()", inner)
        if self.accept("∫"):
            return self.integral(first)
        if re.fullmatch(DECIMAL, token):
            self.position += 1
            return self.term(first, "number")
        symbol = self.symbol("a number, a symbol or `(`")
        if not self.accept("("):
            return symbol
        arguments = [self.sum()]
        while self.accept(","):
            arguments.append(self.sum())
        self.expect(")", "an operator or `)`")
        return self.term(first, token + "()", *arguments)

    def integral(self, first: int) -> Term:
        if self.peek().startswith("_"):
            self.position += 1
        integrand = self.sum()
        self.expect("d", "the integral's measure, such as `d ell`")
        return self.term(first, "∫", integrand, self.symbol("a symbol after `d`"))

    def symbol(self, wanted: str) -> Term:
        if not re.match(r"[^\W\d]", self.peek()):
            raise self.unexpected(wanted)
        self.position += 1
        return self.term(self.position - 1, "symbol")


def unbracketed(side: Term) -> Term | None:
    """Return the first division or integral that is not in parentheses."""
    if side.operator == "∫" or "/" in side.signs:
        return side
    inner = () if side.operator.endswith("()") else side.operands
    return next(filter(None, map(unbracketed, inner)), None)


def integrands(term: Term) -> list[Term]:
    if term.operator == "∫":
        return [term.operands[0]]
    return [found for operand in term.operands for found in integrands(operand)]


def form_of(side: Term) -> str:
    """Which of the chapter's forms of T_arr a term is: `general`, `factored` or `other`."""
    powers: Counter[str] = Counter()
    _add_powers(side, 1, "", powers)
    found = {factor: power for factor, power in powers.items() if power}
    return next((name for name, wanted in _FORMS.items() if found == wanted), "other")


def _add_powers(term: Term, power: int, inside: str, powers: Counter[str]) -> None:
    """Count the factors of a product, so that their order and brackets make no difference."""
    operands = term.operands
    if term.operator in ("*", "()"):
        for sign, operand in zip(term.signs or "*", operands, strict=True):
            _add_powers(operand, -power if sign == "/" else power, inside, powers)
    elif term.operator == "∫":
        powers[f"{inside}d {operands[1].text}"] += power
        _add_powers(operands[0], power, f"{inside}∫ ", powers)
    elif term.operator == "^" and re.fullmatch(r"[( ]*[-−] *1[ )]*", operands[1].text):
        _add_powers(operands[0], -power, inside, powers)
    elif term.operator != "number" or float(term.text) != 1:
        # `n_eff(ell)` is the symbol's value at a point.
        is_call = term.operator.endswith("()")
        powers[inside + (term.operator.removesuffix("()") if is_call else term.text)] += power
