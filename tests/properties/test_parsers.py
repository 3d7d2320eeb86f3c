from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonpath_ng.ext import parse as jsonpath

from benchlint.core.source import Source
from benchlint.core.steps import finish
from benchlint.expr.checker import check
from benchlint.expr.functions import BOOLEAN
from benchlint.expr.parser import parse
from benchlint.expr.runtime import Scope
from benchlint.expr.syntax import ExpressionError
from benchlint.rules.plan import Plan
from benchlint.rules.rule import COMPILER, Rule
from benchlint.spec.alerts import AlertError, parse_alert
from benchlint.units.dimensions import common_dimension
from benchlint.units.durations import parse_duration
from benchlint.units.formulas import parse_formula
from benchlint.units.quantities import convert
from benchlint.units.registry import UnitError, unit

DOCUMENT = {"a": 1, "b": [1, "x", {"a": None}, [2.5]], "c": {"a": "text"}}


def soup(tokens):
    return st.lists(st.sampled_from(tokens.split()) | st.text(max_size=2), max_size=10).map(
        " ".join
    )


def outcome(assertion, when="$", document=DOCUMENT):
    return finish(
        Plan([Rule("T.A", "error", [when], assertion)]).run(Scope(document, Source("", "")))
    )


def calls(inner):
    def call(name):
        arguments = st.tuples(*[inner] * len(COMPILER.functions[name].parameters))
        return arguments.map(lambda each: f"{name}({', '.join(each)})")

    return st.sampled_from(sorted(COMPILER.functions)).flatmap(call)


FORMS = ["({} and {})", "({} or not {})", "({} < {})", "({} == {})", "({} in {})", "({} / {})", "{}[{}]", "[{}, {}]", "[{} for x in {}]", "(a == 1 ? {} : {})"]  # fmt: skip
EXPRESSIONS = st.recursive(
    st.sampled_from(
        [
            "a",
            "b",
            "c",
            "c.a",
            "x",
            "gone",
            "value",
            "$",
            "0",
            "1e999",
            "'ms'",
            "'norm'",
            "true",
            "null",
        ]
    ),
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner) | calls(inner),
    max_leaves=6,
)


@given(
    soup("a value $ . [ ] ( ) , ? : and or not in for if == < + - / 1 'x' \" len has_key")
    | EXPRESSIONS
)
def test_an_expression_is_refused_or_runs(text):
    try:
        check(parse(text), COMPILER.functions, BOOLEAN)
    except ExpressionError as error:
        assert 0 <= error.start <= len(text)
    else:
        assert all(failure.message for failure in outcome(text).failures)


@given(st.lists(st.tuples(st.sampled_from("+-*"), st.integers(-9, 9)), max_size=6))
def test_arithmetic_has_the_usual_precedence(steps):
    terms = [1]
    for sign, number in steps:
        terms[-1:] = [terms[-1] * number] if sign == "*" else [terms[-1], int(f"{sign}1") * number]
    text = "1" + "".join(f" {sign} {number}" for sign, number in steps)
    assert not outcome(f"{text} == {sum(terms)}").failures
    assert outcome(f"{text} == {sum(terms) + 1}").failures


TREES = st.recursive(
    st.integers(0, 9) | st.none() | st.just("ab"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ab*"), inner),
)


@given(
    TREES, st.lists(st.sampled_from([".a", ".b", "[*]", ".*", "['a','b']", "['*']"]), max_size=3)
)
def test_the_shared_walk_selects_what_jsonpath_ng_does(tree, steps):
    selector, found = "$" + "".join(steps), []
    for failure in outcome("false", selector, tree).failures:
        found.append(tree)
        for step in failure.path:
            found[-1] = found[-1][step]
    assert sorted(map(repr, found)) == sorted(
        repr(match.value) for match in jsonpath(selector).find(tree)
    )


@given(soup("1 9e9 1e999 -2 / * ** ^ ( ) m s ms dB % <= KiB ² per 1h P1D"))
def test_a_quantity_is_refused_or_finite(text):
    for read in parse_duration, lambda text: convert(text, "ms"):
        with suppress(UnitError):
            assert abs(read(text)) < float("inf")


@given(st.integers(0, 999), st.integers(0, 59))
def test_the_three_ways_to_write_a_duration_agree(hours, minutes):
    ways = f"{hours}h{minutes}m", f"PT{hours}H{minutes}M", f"{60 * hours + minutes} min"
    assert list(map(parse_duration, ways)) == [3600 * hours + 60 * minutes] * 3


@given(soup("T_arr c_ref ell x 0 2 1e999 = + - * / ^ ( ) ∫ d sqrt log ,"))
def test_a_formula_is_refused_or_has_a_dimension(text):
    with suppress(UnitError):
        assert common_dimension(parse_formula(text), lambda name: None)


@given(st.integers(-4, 4), st.integers(-4, 4))
def test_the_dimension_of_a_product_follows_its_powers(speeds, lengths):
    found = common_dimension(
        parse_formula(f"c_ref^{speeds} * ( ∫ ell^{lengths} d ell )"), lambda name: None
    )
    assert found == unit(f"m^{speeds + lengths + 1} * s^{-speeds} * ratio").dimension


@given(soup("Δ_rel > >= = 0.1 1e999 10% for 60m 1/0 ms -"))
def test_an_alert_is_refused_or_has_its_parts(text):
    with suppress(AlertError):
        alert = parse_alert(text)
        assert alert.metric in text
        assert alert.seconds >= 0


@given(
    st.sampled_from(["<", ">=", "!="]),
    st.integers(0, 100),
    st.integers(1, 99),
    st.sampled_from(["", " "]),
)
def test_an_alert_is_read_as_written(operator, limit, minutes, gap):
    alert = parse_alert(f"Δ_rel{gap}{operator}{gap}{limit}% for {minutes}m")
    assert alert == ("Δ_rel", operator, pytest.approx(limit / 100), "", 60 * minutes)
