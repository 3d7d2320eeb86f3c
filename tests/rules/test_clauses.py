"""Each failing clause is a finding of its own, with words and a fix that suit it."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import MINIMAL, edited, write

from benchlint.core.source import Source
from benchlint.core.steps import finish
from benchlint.expr.runtime import Scope
from benchlint.rules.plan import Plan
from benchlint.rules.rule import Rule

TEAM = (
    "{a: 1, b: 2, text: x, off: false, list: [1, 5, 1, 7, 1], rows: [{n: 0}, {}, {n: -1}], map: {}}"
)
SPEC = f"{MINIMAL}x-team: {TEAM}\n"
A, B = "`a` is 1, but must be greater than 5", "`b` is 2, but must be greater than 5"
GONE = "`gone` is missing, but `>` compares it with the number 5"
LACKS = "`x-team` is missing `gone`"


@pytest.mark.parametrize(
    ("assertion", "messages"),
    [
        ("a > 5 and a > 0 and b > 5", [A, B]),
        ("a > 5 and a == 3", [A, "`a` is 1, but must be 3"]),
        ("off == true or (a > 5 and b > 5)", [A, B]),
        ("(a > 5 and b > 5) or off == true", [A, B]),
        ("(a > 5 and b > 5) or not exists(a) or off", [A, B]),
        ("(text == 'y' and a > 5) or b > 5", [B]),
        ("not (a <= 5 or b <= 5)", [A, B]),
        ("off ? true : a > 5 and b > 5", [A, B]),
        ("all([a > 5, b > 5])", [A, B]),
        ("a > 5 and (b > 5 or text == 'x')", [A]),
        ("a > 5 and gone > 5", [GONE, A]),
        ("gone > 5 and b > 5", [GONE, B]),
        ("has_key(gone) and gone > 5 and b > 5", [LACKS, B]),
        ("has_key(gone) and a == gone", [LACKS]),
        ("has_key(gone) and default(gone, 0) + b > 5", [LACKS, "`default(gone, 0) + b` is 2, but must be greater than 5"]),
        ("has_key(gone) and has_keys(gone, lost)", [LACKS, "`x-team` is missing `lost`"]),
        ("has_keys(gone, map.key)", [LACKS, "`map` is missing `key`"]),
        ("is_number(text) and text > 5", ["`text` is the text `x`, but must be a number"]),
        ("any(x > 7 for x in list)", ["no item of `list` meets `x > 7`"]),
        ("not all(x > 0 for x in list)", ["every item of `list` meets `x > 0`"]),
        ("not unique([a, b])", ["`unique([a, b])` is true, but must be false"]),
        ("is_number(text) or is_list(text)", ["`text` is the text `x`, but must be a number or be a list"]),
        ("len(list) > 9 and list[9] > 5", ["the length of `list` is 5, but must be greater than 9"]),
        ("all(x != 7 for x in list) and list * 2 > 5", ["`list[3]` must not be 7"]),
        ("all(x < 5 for x in list)", ["`list[1]` is 5, but must be less than 5", "`list[3]` is 7, but must be less than 5"]),
        ("not any(x > 4 for x in list if x != 5)", ["`list[3]` is 7, but must be at most 4"]),
        ("all(x > gone for x in list)", ["`gone` is missing, but it is compared with the number 1"]),
        ("all(row.n == 0 for row in rows if row.n < 1)", ["`n` is missing, but `<` compares it with the number 1", "`n` is -1, but must be 0"]),
        ("len(rows) > 9 and rows[1].n > 5", ["the length of `rows` is 3, but must be greater than 9", GONE.replace("gone", "n")]),
        ("exists(gone) and exists(a)", ["`gone` is missing"]),
        ("not exists(gone) and not exists(a)", ["`a` is not allowed here"]),
        ("5 < text", ["`text` is the text `x`, but it is compared with the number 5"]),
        ("a < 'x'", ["`a` is the number 1, but `<` compares it with the text `x`"]),
        ("not has_keys(a, b)", ["`b` is not allowed here"]),
        ("list[a + 1] > 5", ["`list[2]` is 1, but must be greater than 5"]),
        (f"a > {10**200} * {10**200} * 0.5", ["`a` is 1, but must be greater than inf"]),
        ("unique(list)", ["1 is repeated", "1 is repeated"]),
        ("unique(x * 2 for x in list)", ["2 is repeated", "2 is repeated"]),
    ],
)  # fmt: skip
def test_the_clauses_that_are_reported(findings, rules, assertion, messages):
    assert [message for _, _, message in findings(SPEC, *rules({"assert": assertion}))] == messages


@pytest.mark.parametrize(
    ("assertion", "message", "messages"),
    [
        ("a > 5 and b > 5", "a is {a}", ["a is 1", B]),
        ("a > 5 and b > 5", "in {text}", ["in x", "in x"]),
        ("a > 5 and b > 5", "{a}: {why()}", [f"1: {A}", f"1: {B}"]),
        ("has_key(gone) and has_key(lost)", "no", ["no", "no (`x-team` is missing `lost`)"]),
        ("all(x < 7 for x in list) and all(x.n != 0 for x in rows)", "{x}", ["7", "{n: 0}"]),
        ("a > 5", "{a == 1 ? '" + "long " * 20 + "end' : ''}", ["long " * 20 + "end"]),
        ("matches('a  b', '^c')", "so:\n  {why()}", ["so: `a  b` does not match `^c`"]),
    ],
)
def test_a_message_suits_its_clause(findings, rules, assertion, message, messages):
    found = findings(SPEC, *rules({"assert": assertion, "message": message}))
    assert [message for _, _, message in found] == messages


@pytest.mark.parametrize(
    ("assertion", "fix", "fixed"),
    [
        ("a > 5 and b > 5", "a * 10", "a: 10, b: 2"),
        ("a == 3 and b == 4", "3", "a: 3, b: 2"),
        ("a == 3 and b == 3", "3", "a: 3, b: 3"),
        ("not (a != 3 or b != 4)", "3", "a: 3, b: 2"),
    ],
)
def test_a_fix_is_applied_to_its_own_clause(benchlint, rules, assertion, fix, fixed):
    options = rules({"assert": assertion, "fix": {"value": fix, "safe": True}})
    benchlint("check", write("spec.yaml", SPEC), *options, "--fix")
    assert Path("spec.yaml").read_text("utf-8") == SPEC.replace("a: 1, b: 2", fixed)


def test_the_fix_for_units_leaves_check_dim_alone(benchlint):
    text = edited("units: SI", "units: si", "check_dim: true", "check_dim: false")
    assert benchlint("check", write("spec.yaml", text), "--fix").status == 1
    assert Path("spec.yaml").read_text("utf-8") == edited("check_dim: true", "check_dim: false")


def test_a_waiver_for_one_parameter_of_an_attack_hides_no_other(findings):
    attack = "epsilon: 0  # benchlint: ignore[ADV.PARAMS_VALID] a dry run\n    steps: 0"
    text = f"robustness:\n  adversarial:\n    norm: L2\n    {attack}\n"
    assert findings(text, "--select=ADV.PARAMS_VALID") == [
        ("ADV.PARAMS_VALID", "0", "`steps` is 0, but must be at least 1")
    ]


@pytest.mark.parametrize(
    ("assertion", "reported"),
    [
        ("epsilon > 0 and steps > 5", ["SPEC.TYPE", "T.A"]),
        ("epsilon > 0 or steps > 5", ["SPEC.TYPE"]),
        ("(epsilon > 0 and steps > 5) or steps == 1", ["SPEC.TYPE"]),
        ("steps > 9 or (epsilon > 0 and steps > 5)", ["SPEC.TYPE", "T.A"]),
    ],
)
def test_a_value_that_cannot_be_read_hides_only_what_needs_it(findings, rules, assertion, reported):
    options = rules({"when": "$.robustness.adversarial", "assert": assertion})
    found = findings("robustness: {adversarial: {epsilon: big, steps: 1}}", *options)
    assert [rule for rule, _, _ in found] == reported


def test_clauses_of_a_built_in_rule_that_read_alike_keep_every_missing_key():
    rule = Rule("A", "error", ["$"], "has_key(a) and has_key(b)", message="no", is_built_in=True)
    [failure] = finish(Plan([rule]).run(Scope({}, Source("", "")))).failures
    assert (failure.message, failure.absent) == ("no", ("a", "b"))


def joined(inner):
    forms = "({} and {})", "({} or {})", "not ({} or {})", "not ({} and {})", "all([{}, {}])"
    return st.builds(str.format, st.sampled_from(forms), inner, inner)


@given(st.recursive(st.sampled_from(["yes", "no", "one > 0", "one > 1"]), joined, max_leaves=8))
def test_splitting_an_assertion_keeps_its_verdict(assertion):
    document = {"yes": True, "no": False, "one": 1}
    outcome = finish(
        Plan([Rule("A", "error", ["$"], assertion)]).run(Scope(document, Source("", "")))
    )
    # These expressions are also Python, which is the reference.
    assert (not outcome.failures) == eval(assertion, {}, document)


@given(st.lists(st.sampled_from([1, 0, "text", None]), min_size=1, max_size=8))
def test_each_clause_about_its_own_key_is_reported(values):
    document = {f"k{index}": value for index, value in enumerate(values) if value is not None}
    keys = [f"k{index}" for index in range(len(values))]
    assertion = " and ".join(f"has_key({key}) and {key} > 0" for key in keys)
    outcome = finish(
        Plan([Rule("A", "error", ["$"], assertion)]).run(Scope(document, Source("", "")))
    )
    reported = [(failure.absent or failure.path)[0] for failure in outcome.failures]
    assert reported == [key for key in keys if document.get(key) != 1]
