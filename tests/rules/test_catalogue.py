import pytest
from support import ROOT

from benchlint.rules.catalogue import built_in_rules
from benchlint.rules.rule import COMPILER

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
