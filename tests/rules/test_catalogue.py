import gc
import json
import re
from dataclasses import replace

import pytest
from support import ROOT, edited, write

from benchlint.core.source import Source
from benchlint.core.steps import finish
from benchlint.expr.runtime import Scope
from benchlint.lint.engine import check_bytes
from benchlint.rules.catalogue import built_in_rules, check_unless
from benchlint.rules.plan import Plan
from benchlint.rules.rule import COMPILER
from benchlint.rules.ruleset import Ruleset

CHAPTER = {
    "SHIFT.SPEC_DEFINED": ("$.robustness.shift_tests[*]", "has_keys(name) and (has_key(severity) or has_key(ms) or has_key(bands))"),
    "ADV.THREAT_ALLOWED": ("$.robustness.adversarial.threat_model", "value in ['whitebox','blackbox','transfer']"),
    "ADV.PARAMS_VALID": ("$.robustness.adversarial", "value.enabled == false or (has_keys(norm, epsilon, steps) and epsilon > 0 and steps >= 1)"),
    "METRIC.THRESHOLDS_DEFINED": ("$.robustness.thresholds", "has_keys(drop_rel_max, acc_robust_min)"),
    "REPORT.CI_REQUIRED": ("$.robustness.reporting", "value.include_ci == true and has_keys(significance.method, significance.alpha)"),
    "METROLOGY.SI_AND_CHECKDIM": ("$.metrology", "units == 'SI' and check_dim == true"),
}  # fmt: skip


def test_the_six_rules_are_the_chapters(benchlint):
    listed = {
        rule["id"]: rule for rule in benchlint("rules", "list", "--format=json").json["rules"]
    }
    for id, (when, assertion) in CHAPTER.items():
        assert [listed[id][key] for key in ("when", "assert", "level")] == [
            [when],
            assertion,
            "error",
        ]


def test_every_example_holds(benchlint):
    result = benchlint("rules", "test")
    assert (result.status, result.out.count("\n")) == (0, 1), result.out


def test_every_rule_is_explained():
    for rule in built_in_rules().values():
        assert rule.title and rule.reason and rule.section and (rule.native or rule.message), (
            rule.id
        )
        assert rule.examples["passing"] and rule.examples["failing"], rule.id


def test_the_reference_has_not_drifted(benchlint):
    assert benchlint("rules", "list", "--format=markdown").out == (
        ROOT / "docs/rules.md"
    ).read_text("utf-8")


def test_every_function_is_documented():
    page = (ROOT / "docs/writing-rules.md").read_text("utf-8")
    assert [name for name in COMPILER.functions if f"`{name}(" not in page] == []


@pytest.mark.parametrize(
    ("id", "status", "says"),
    [
        ("ADV.STEPS_FEW", 0, "→ an attack of 3 steps"),
        ("STEPS_FEW", 2, "did you mean `ADV.STEPS_FEW`?"),
    ],
)
def test_explain(benchlint, id, status, says):
    result = benchlint("rules", "explain", id)
    assert result.status == status
    assert says in result.out + result.err


def test_a_value_that_passed_before_is_judged_in_its_own_spec(findings):
    """Values that pass are remembered, which must not hide what depends on their surroundings."""
    known = "robustness: {shift_tests: [{name: fog}], thresholds: {overrides: [{shift: fog}]}}\n"
    documents = known, known.replace("name: fog", "name: snow"), known
    found = findings("---\n".join(documents), "--select=METRIC.OVERRIDE_SHIFT")
    assert [rule for rule, _, _ in found] == ["METRIC.OVERRIDE_SHIFT"]


def test_a_value_that_failed_before_fails_again(findings):
    text = "---\n".join(["robustness: {reporting: {significance: {B: 0}}}\n"] * 3)
    assert len(findings(text, "--select=REPORT.RESAMPLES_POSITIVE")) == 3


@pytest.mark.parametrize(
    ("rule", "block", "good", "bad"),
    [
        ("ADV.EPSILON_SCALE", "adversarial: {norm: Linf, epsilon: %s}", "0.0%d", "8"),
        ("SHIFT.STRENGTH_HUGE", "shift_tests: [{unit: dB, severity: %s}]", "[%d]", "[500]"),
        ("SHIFT.NOTCH_DECLARED", "shift_tests: [{name: spec_notch, mask: zero, %s}]",
         "ms: [], seed: %d", "ms: [5], seed: 1"),
        ("SHIFT.SNR_UNIT", "shift_tests: [{name: snr_drop, %s}]", "unit: dB, seed: %d",
         "unit: Hz, seed: 1"),
    ],
)  # fmt: skip
def test_a_mapping_like_those_that_passed_is_still_judged(findings, rule, block, good, bad):
    values = [*(good % number for number in range(1, 5)), bad]
    found = findings("---\n".join(f"robustness: {{{block % value}}}\n" for value in values))
    assert [each for each, _, _ in found].count(rule) == 1


def test_a_let_is_worked_out_afresh_for_each_node_and_each_attack(findings, rules):
    text = "robustness: {adversarial: [{steps: 1}, {steps: 9}, {steps: 2}]}\nx-team: [1, 9, 2]\n"
    each_item = {"when": "$.x-team[*]", "let": {"twice": "2 * value"}, "assert": "twice > 5"}
    each_attack = {**each_item, "when": "$.robustness", "let": {"twice": "2 * adversarial.steps"}}
    found = findings(text, *rules(each_item, each_attack))
    assert sorted(rule for rule, _, _ in found) == ["T.A", "T.A", "T.B", "T.B"]


def test_remembering_values_changes_no_outcome():
    rules = built_in_rules().values()
    shared = Plan(rules)
    examples = [
        example
        for rule in rules
        for kind in ("passing", "failing")
        for example in rule.examples[kind]
        if isinstance(example, dict) and not rule.native
    ]
    # Rules that are not built in are never remembered.
    forgetful = Plan(replace(rule, is_built_in=False) for rule in rules)
    for example in examples * 3:
        outcomes = [
            finish(plan.run(Scope(example, Source("", "")))) for plan in (shared, forgetful)
        ]
        first, second = (
            ({(failure.rule.id, failure.path) for failure in failures}, matched, skipped)
            for failures, matched, skipped in outcomes
        )
        assert first == second, example


def test_the_manuals_rules_hold(benchlint):
    page = (ROOT / "docs/writing-rules.md").read_text("utf-8")
    for number, text in enumerate(re.findall(r"(?s)```yaml\n(.*?)```", page)):
        write(f"manual/{number}.yaml", text)
    assert benchlint("rules", "test", "manual").out == "Ran 9 examples of 5 rules: all hold.\n"


def test_the_built_in_rules_yield_only_to_rules_that_exist():
    rules = built_in_rules()
    check_unless(rules.values(), rules)
    assert any(rule.unless for rule in rules.values())


def test_a_checked_spec_leaves_no_cycles():
    """The command seldom collects garbage, so a cycle would keep every document in memory."""
    ruleset = Ruleset.load()
    texts = [
        example if isinstance(example, str) else json.dumps(example)
        for rule in built_in_rules().values()
        # A syntax error goes to ruamel.yaml's pure parser, which has cycles of its own.
        if rule.family != "YAML"
        for example in rule.examples["failing"]
    ]
    texts.append(edited("restarts: 3", "restarts: three", "norm: Linf", "norm: [Linf]"))
    leaky = []
    gc.freeze()
    try:
        for text in texts:
            # The first check imports and compiles.
            for _ in range(2):
                gc.collect()
                check_bytes("spec.yaml", text.encode(), None, ruleset)
            if gc.collect():
                leaky.append(text)
    finally:
        gc.unfreeze()
    assert leaky == []
