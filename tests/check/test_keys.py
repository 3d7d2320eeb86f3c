"""The keys that a spec can hold, and what is said about others."""

import jsonschema
import pytest
from ruamel.yaml import YAML
from support import edited, write

READER = "--select=SPEC,YAML,METROLOGY.SI_AND_CHECKDIM"
SI = "\nmetrology: {units: SI, check_dim: true}\n"


def spec(body):
    return f"robustness: {{{body}}}{SI}"


@pytest.mark.parametrize(
    "body",
    [
        "shift_tests: [{name: fog, samples: 500}]",
        "adversarial: {attack: pgd, samples: 500}",
        "adversarial: [{name: a, attack: [apgd, square]}, {name: b, epsilon: 8/255}]",
        "adversarial: {input_range: [-.inf, .inf]}",
        "adversarial: {input_range: [-Infinity, inf]}",
        "metrics: {score: WER}",
        "metrics: {score: {name: RMSE, higher_is_better: false, range: [0, 20]}}",
        "thresholds: {decide_by: interval, regression_max: 0.01, overrides: [{regression_max: 0}]}",
        "performance: {T_inf: 0.02 s, power_w: 0.3 kW}",
        "performance: {T_inf: 20, power_w: 300}",
    ],
)
def test_the_models_and_the_schema_take(benchlint, findings, body):
    assert findings(spec(body), READER) == []
    jsonschema.validate(YAML(typ="safe", pure=True).load(spec(body)), benchlint("schema").json)


@pytest.mark.parametrize(
    ("body", "rule", "marked"),
    [
        ("shift_tests: [{samples: 0.5}]", "SPEC.TYPE", "0.5"),
        ("adversarial: [{name: a}, pgd]", "SPEC.TYPE", "pgd"),
        ("adversarial: [{name: a}, {steps: many}]", "SPEC.TYPE", "many"),
        ("adversarial: [{name: a}, {stpes: 1}]", "SPEC.MISSPELT_KEY", "stpes"),
        ("adversarial: {attack: [apgd, 7]}", "SPEC.TYPE", "7"),
        ("adversarial: {input_range: [0, .nan]}", "SPEC.TYPE", ".nan"),
        ("adversarial: {epsilon: inf}", "SPEC.TYPE", "inf"),
        ("adversarial: {epsilon: .inf}", "SPEC.TYPE", ".inf"),
        ("metrics: {score: [WER]}", "SPEC.TYPE", "[WER]"),
        ("metrics: {score: {name: x, higher_is_better: 1}}", "SPEC.TYPE", "1"),
        ("metrics: {score: {name: x, range: [0, .inf]}}", "SPEC.TYPE", ".inf"),
        ("thresholds: {regression_max: small}", "SPEC.TYPE", "small"),
        ("performance: {T_inf: 20 m/s}", "SPEC.DIMENSION", "20 m/s"),
        ("performance: {power_w: 3 J}", "SPEC.DIMENSION", "3 J"),
    ],
)
def test_a_wrong_value_is_marked(findings, body, rule, marked):
    assert [each[:2] for each in findings(spec(body), READER)] == [(rule, marked)]


@pytest.mark.parametrize(
    ("flat", "indented"),
    [
        ("adversarial:\n- name: a\nsteps: 1\n- name: b\n", "  adversarial:\n    - name: a\n      steps: 1\n    - name: b\n"),
        ("adversarial:\nattack:\n- a\n- b\nsteps: 1\n", "  adversarial:\n    attack:\n      - a\n      - b\n    steps: 1\n"),
    ],
)  # fmt: skip
def test_flush_left_lists_of_attacks_are_indented(benchlint, tmp_path, flat, indented):
    (tmp_path / "spec.yaml").write_text(f"robustness:\n{flat}")
    benchlint("check", "spec.yaml", "--fix")
    assert (tmp_path / "spec.yaml").read_text() == f"robustness:\n{indented}"


@pytest.mark.parametrize(
    ("old", "new", "rule", "marked"),
    [
        ("noise:", "noize:", "SPEC.MISSPELT_KEY", "noize"),
        ("coverage:", "covrage:", "SPEC.MISSPELT_KEY", "covrage"),
        ("correction:", "corection:", "SPEC.MISSPELT_KEY", "corection"),
        ("overrides:", "override:", "SPEC.MISSPELT_KEY", "override"),
        ("path_quantities:", "path_quantitys:", "SPEC.MISSPELT_KEY", "path_quantitys"),
        ("latency_ms:", "latncy_ms:", "SPEC.MISSPELT_KEY", "latncy_ms"),
        ("{shift: adversarial,", "{shfit: adversarial,", "SPEC.MISSPELT_KEY", "shfit"),
        ("{shift: adversarial,", "{name: adversarial,", "SPEC.MISSPELT_KEY", "name"),
        ("acc_robust_min: 0.82", "min_acc: 0.82", "SPEC.MISSPELT_KEY", "min_acc"),
        ("ece_max_under_shift:", "ece_max:", "SPEC.MISSPELT_KEY", "ece_max"),
        ("  thresholds:\n", "  thresholds:\n    wer_max: 0.2\n", "SPEC.UNKNOWN_LIMIT", "wer_max"),
        ("  thresholds:\n", "  thresholds:\n    drop_rel_mx: 0.2\n", "SPEC.UNKNOWN_LIMIT", "drop_rel_mx"),
        ("{shift: adversarial,", "{shift: adversarial, note: hard,", "SPEC.UNKNOWN_LIMIT", "note"),
        ("  reporting:\n", "  reporting:\n    decide_by: interval\n", "SPEC.MISPLACED_KEY", "decide_by"),
        ("  reporting:\n", "  regression_max: 0.01\n  reporting:\n", "SPEC.MISPLACED_KEY", "regression_max"),
        ("  reporting:\n", "  score: WER\n  reporting:\n", "SPEC.MISPLACED_KEY", "score"),
    ],
)  # fmt: skip
def test_a_key_that_would_silently_do_nothing_is_one_error(
    benchlint, findings, old, new, rule, marked
):
    assert [each[:2] for each in findings(edited(old, new))] == [(rule, marked)]
    assert benchlint("check", "spec.yaml").status == 1


@pytest.mark.parametrize(
    ("old", "new", "rules"),
    [
        ("  thresholds:\n", "  thresholds:\n    x-wer_max: 0.2\n", []),
        ("{shift: adversarial,", "{shift: adversarial, x-note: hard,", []),
        ("p99: 60", "p90: 25, p99: 60", []),
        ("  reporting:\n", "  reporting:\n    aggregate: weekly\n", ["SPEC.UNKNOWN_KEY"]),
    ],
)
def test_a_key_of_the_authors_own_is_no_error(benchlint, findings, old, new, rules):
    assert [rule for rule, _, _ in findings(edited(old, new))] == rules
    assert benchlint("check", "spec.yaml").status == 0


@pytest.mark.parametrize(
    ("body", "help"),
    [
        ("adversarial: {epsilon: small}", "write a decimal such as `0.03`, or a fraction such as `8/255`"),
        ("adversarial: {epsilon: 3%}", "write it as a fraction of 1: `0.03`"),
        ("adversarial: {samples: 10%}", "write it in digits, such as `1000`"),
        ("adversarial: {steps: 1.5}", "`steps` means: Iterations of the attack"),
        ("adversarial: {enabled: 'true'}", "remove the quotes: `true`"),
        ("adversarial: {norm: 2}", "write a word such as `Linf`, `L2`"),
        ("adversarial: {norm: [Linf, L2]}", "to test several attacks, make `adversarial` a list"),
        ("adversarial: {pgd: {norm: L2}}", "to test several attacks, make `adversarial` a list"),
        ("adversarial: {input_range: [none, 0]}", "write a number, or `-.inf`"),
        ("adversarial: {input_range: 0-255}", "write its two ends in brackets"),
        ("adversarial: {name: 7}", "put it in quotes"),
        ("adversarial: true", "give it keys such as `enabled`, `threat_model`, `norm` and `epsilon`"),
        ("shift_tests: {name: fog}", "start each item with `- `"),
        ("shift_tests: [{severity: 1-5}]", "list each value"),
        ("shift_tests: [{severity: '轻，重'}]", "write `[轻, 重]`"),
        ("natural_shifts: {coverage: {device: 5}}", "give each axis its buckets"),
        ("thresholds: {drop_rel_max: <0.1}", "write the number alone"),
        ("thresholds: {samples: 5}", "it has a meaning only in an item of `robustness.shift_tests` or under `robustness.adversarial`"),
        ("metrics: {score: {lower_is_better: true}}", "write `higher_is_better` instead, with the opposite value"),
        ("metrics: {score: mAP, range: [0, 100]}", "move it there"),
    ],
)  # fmt: skip
def test_the_help_says_what_to_write(benchlint, body, help):
    result = benchlint("check", write("spec.yaml", spec(body)), READER, "--format=json")
    (finding,) = result.json["findings"]
    assert finding["help"].startswith(help)


def test_an_axis_may_be_called_bands(findings):
    text = spec("natural_shifts: {coverage: {bands: {low: many, high: few}}}")
    assert [found[:2] for found in findings(text, READER)] == [
        ("SPEC.TYPE", "many"),
        ("SPEC.TYPE", "few"),
    ]
