from itertools import pairwise

import pytest
from support import COMPLETE, MINIMAL, edited, write

LIMITS = "    aggregate: worst\n"
ADVERSARIAL = COMPLETE[COMPLETE.index("  adversarial:") : COMPLETE.index("  metrics:")]
ONLINE = COMPLETE[COMPLETE.index("  online_consistency:") : COMPLETE.index("metrology:")]
OVERRIDE = "      - {shift: adversarial, drop_rel_max: 0.35, acc_robust_min: 0.60}\n"
SCORE = "    primary: ["
LINF = "{name: a, enabled: true, norm: Linf, epsilon: 0.03, steps: 100}"
L2 = "{name: b, enabled: true, norm: L2, epsilon: 0.5, steps: 100}"


@pytest.fixture
def changes(benchlint):
    """Each change as its rule without the family, its path below `robustness`, and its message."""

    def compare(old, new, *options):
        arguments = write("new.yaml", new), "--against", write("old.yaml", old), *options
        return [
            (each["rule"][7:], each["path"].removeprefix("$.robustness."), each["message"])
            for each in benchlint("check", *arguments, "--format=json").json["findings"]
            if each["rule"].startswith("CHANGE.")
        ]

    return compare


# fmt: off
WEAKER = [
    (("acc_robust_min: 0.82", "acc_robust_min: 0.81"), "LIMIT", "thresholds.acc_robust_min", "`acc_robust_min` is 0.81, but was 0.82, for 16 cells"),
    (("drop_rel_max: 0.35", "drop_rel_max: 0.36"), "LIMIT", "thresholds.overrides[0].drop_rel_max", "`drop_rel_max` is 0.36, but was 0.35, for `adversarial` at 0.004"),
    (("    ece_max_under_shift: 0.06\n", ""), "LIMIT", "thresholds", "`ece_max_under_shift` is gone, but was 0.06, for 17 cells"),
    (("severity: 20, action", "action"), "LIMIT", "thresholds.overrides[1].action", "`action` is `warn`, but was `block`, for 3 cells"),
    (("aggregate: worst", "aggregate: shift_mean"), "LIMIT", "thresholds.aggregate", "`aggregate` is `shift_mean`, but was `worst`"),
    ((SCORE, "    score: WER\n" + SCORE), "LIMIT", "metrics.score", "the score is `WER` (from 1 at worst to 0 at best), but was `accuracy` (from 0 at worst to 1 at best)"),
    ((LIMITS, LIMITS + "    regression_max: 0.1\n"), "REGRESSION_ALLOWED", "thresholds.regression_max", "a fall of 0.1 is allowed, where any significant one blocked, for 17 cells"),
    (("[10, 25, 50]", "[10]"), "CELLS", "shift_tests[1].ms", "the shift `time_jitter` is no longer tested at `25` or `50` (in `ms`)"),
    (("[0.4, 0.6]", "[0.4, 0.5]"), "CELLS", "shift_tests[2].bands", "the shift `spec_notch` is no longer tested at `0.4-0.6` (in `fraction`)"),
    (("name: reverb", "name: echo"), "CELLS", "shift_tests", "the shift `reverb` is gone; it was tested at `booth`, `office` and `hall`"),
    (("[device, locale]", "[device]"), "CELLS", "natural_shifts.axes", "the axis `locale` is gone; it was tested at `en-GB` and `en-IN`"),
    (("headset: 3100, ", ""), "CELLS", "natural_shifts.coverage.device", "the axis `device` is no longer tested at `headset`"),
    (("[val, test]", "[val]"), "CELLS", "natural_shifts.splits", "the natural axes are no longer tested on `test`"),
    (("enabled: true", "enabled: false"), "CELLS", "adversarial.enabled", "the attack `adversarial` is turned off, but `enabled` was `true`"),
    ((ADVERSARIAL, ""), "CELLS", "$.robustness", "the attack `adversarial` is gone; it was tested at `0.004`"),
    (("3100", "3099"), "SAMPLES", "natural_shifts.coverage.device.headset", "`headset` owes 3099 samples, but owed 3100 samples"),
    (("seed: 42\n      position", "seed: 42\n      samples: 9\n      position"), "SAMPLES", "shift_tests[0].samples", "`snr_drop` owes 9 samples, but owed as many samples as the baseline has"),
    (("epsilon: 0.004", "epsilon: 0.002"), "ATTACK", "adversarial.epsilon", "`epsilon` is 0.002, but was 0.004"),
    (("[-1, 1]", "[-2, 2]"), "ATTACK", "adversarial.input_range", "ε is 0.004 in the range `[-2, 2]`, but was 0.004 in the range `[-1, 1]`"),
    (("[0, 0.001, ", "["), "ATTACK", "adversarial.epsilons", "the sweep no longer includes `0.001`"),
    (("norm: Linf", "norm: L2"), "ATTACK", "adversarial.norm", "the norm is `L2`, but was `Linf`"),
    (("steps: 100", "steps: 99"), "ATTACK", "adversarial.steps", "`steps` is 99, but was 100"),
    (("    restarts: 3\n", ""), "ATTACK", "adversarial", "`restarts` is no longer stated, but was 3"),
    (("whitebox", "blackbox"), "ATTACK", "adversarial.threat_model", "the threat model is `blackbox`, but was `whitebox`"),
    (("targeted: false", "targeted: true"), "ATTACK", "adversarial.targeted", "the attack is targeted, but `targeted` was `false`"),
    (("attack: pgd", "attack: fgsm"), "ATTACK", "adversarial.attack", "`attack` no longer includes `pgd`"),
    (("step_size: 0.0001", "step_size: 0.00003"), "ATTACK", "adversarial.step_size", "`step_size` is 3e-05, too small to reach ε, but was 0.0001"),
    ((", severity: high", ""), "MONITORING", "online_consistency.alert_rules[0]", "the severity of the alert `accuracy_floor` is no longer stated, but was `high`"),
    (("B: 10000", "B: 9999"), "STATISTICS", "reporting.significance.B", "`B` is 9999, but was 10000"),
    (("alpha: 0.05", "alpha: 0.051"), "STATISTICS", "reporting.significance.alpha", "`alpha` is 0.051, but was 0.05"),
    (("Holm-Bonferroni", "BH"), "STATISTICS", "reporting.significance.correction", "`correction` is `BH`, but was `Holm-Bonferroni`"),
    (("shadow_mode: true", "shadow_mode: false"), "MONITORING", "online_consistency.shadow_mode", "`shadow_mode` is off, but was `true`"),
    (("[drift_kl, psi]", "[psi]"), "MONITORING", "online_consistency.drift_monitors", "`drift_monitors` no longer includes `drift_kl`"),
    (("acc_robust<0.82", "acc_robust<0.81"), "MONITORING", "online_consistency.alert_rules[0].rule", "the alert `accuracy_floor` is `acc_robust<0.81 for 1h30m`, but was `acc_robust<0.82 for 1h30m`"),
    (("psi>0.2", "psi>0.21"), "MONITORING", "online_consistency.alert_rules[1].rule", "the alert `input_drift` is `psi>0.21 for 6h`, but was `psi>0.2 for 6h`"),
    (("input_drift, rule: \"psi", "other, rule: \"drift_kl"), "MONITORING", "online_consistency.alert_rules", "the alert `input_drift` is gone; it was `psi>0.2 for 6h`"),
    (("severity: high", "severity: medium"), "MONITORING", "online_consistency.alert_rules[0].severity", "the severity of the alert `accuracy_floor` is `medium`, but was `high`"),
    ((ONLINE, ""), "MONITORING", "$.robustness", "`online_consistency` is gone; it had `shadow_mode`, `window`, `drift_monitors` and `alert_rules`"),
]
# fmt: on


@pytest.mark.parametrize(("edit", "rule", "path", "message"), WEAKER)
def test_one_cause_is_one_finding_with_the_old_value(changes, edit, rule, path, message):
    assert changes(COMPLETE, edited(*edit)) == [(rule, path, message)]


# Undoing these takes away something that the edit had added.
NOT_REVERSIBLE = ("score", "0.5]", "echo", "samples", "L2", "other", "regression")


@pytest.mark.parametrize(
    "edit", [edit for edit, *_ in WEAKER if not any(word in edit[1] for word in NOT_REVERSIBLE)]
)
def test_the_opposite_change_is_no_finding(changes, edit):
    assert changes(edited(*edit), COMPLETE) == []


@pytest.mark.parametrize(
    "edit",
    [
        ("ms: [10, 25, 50]", "severity: [0.05, 0.01, 0.025]\n      unit: s"),
        ("[5, 10, 15, 20]", '["5", 10 dB, 15.0, 40/2]'),
        ("[[0.1, 0.2], [0.4, 0.6]]\n      unit: fraction", '[[40, 60], [10, 20]]\n      unit: "%"'),
        ("name: reverb", "name: Reverb"),
        ("[-1, 1]", "[0, 1]", "epsilon: 0.004", "epsilon: 0.002", "0.001, ", "0.0005, 0.001, "),
        ("norm: Linf", "norm: l_inf"),
        ("attack: pgd", "attack: [square, PGD]"),
        ("Holm-Bonferroni", "holm"),
        ("acc_robust<0.82 for 1h30m", "robust_accuracy <= 82% for 90 min"),
        ("name: input_drift", "name: renamed"),
        (LIMITS, ""),
        (SCORE, "    score: {name: accuracy, higher_is_better: true}\n" + SCORE),
        (OVERRIDE, OVERRIDE + "      - {shift: reverb, acc_robust_min: 0.82}\n"),
    ],
)
def test_respelling_is_no_finding(changes, edit):
    assert changes(COMPLETE, edited(*edit)) == []


@pytest.mark.parametrize(
    ("place", "old", "new", "count"),
    [
        ("    attack: pgd\n", "", "    attack: fgsm\n", 1),
        ("    attack: pgd\n", "", "    attack: pgd\n", 0),
        ("attack: pgd", "attack: [fgsm, square]", "attack: pgd", 1),
        ("attack: pgd", "attack: fgsm", "attack: fgm", 1),
        ("attack: pgd", "attack: [pgd, square]", "attack: [pgd]", 1),
        ("attack: pgd", "attack: [pgd, square]", "attack: [square, pgd]", 0),
        ("whitebox", "blackbox\n    queries: 5000", "whitebox", 0),
        ("whitebox", "blackbox\n    queries: 5000", "blackbox", 1),
        ("step_size: 0.0001", "step_size: 0.0001", "step_size: 0.00004", 0),
        ("[-1, 1]", "[-.inf, .inf]", "[0, 255]", 1),
        ("[-1, 1]", "[-.inf, .inf]", "[0, 1]", 0),
        ("[-1, 1]", "[0, 1]", "[-.inf, .inf]", 0),
        ("severity: high", "severity: P1", "severity: P3", 1),
        ("severity: high", "severity: sev-2", "severity: sev-1", 0),
        ("severity: high", "severity: page", "severity: ticket", 1),
        ("severity: high", "severity: red", "severity: blue", 0),
        ("name: time_jitter", "name: time-jitter", "name: time_jitter", 0),
        ("name: reverb", 'name: "reverb "', "name: reverb", 0),
        ("unit: fraction", "unit: words", "unit: chars", 1),
        ("unit: fraction", "unit: chars", "unit: character", 0),
        ("unit: fraction", "unit: fraction", "unit: ratio", 0),
        ("[0.4, 0.6]", "[0.6, 0.4]", "[0.4, 0.6]", 0),
    ],
)
def test_a_replacement_is_judged_by_what_it_does(changes, place, old, new, count):
    assert len(changes(edited(place, old), edited(place, new))) == count


def test_a_shift_cannot_stand_in_for_an_attack_of_its_name(changes):
    old = edited(ADVERSARIAL, f"  adversarial: [{LINF}]\n")
    new = edited(
        ADVERSARIAL, "", "  shift_tests:\n", "  shift_tests:\n    - {name: a, severity: [0.03]}\n"
    )
    assert [rule for rule, _, _ in changes(old, new)] == ["CELLS"]


@pytest.mark.parametrize(
    ("old", "rules"),
    [
        (COMPLETE + "---\nlater: [\n", ["NOT_COMPARED", "ATTACK"]),
        (edited("[booth, office, hall]", "[booth, office"), ["NOT_COMPARED", "ATTACK"]),
        (COMPLETE + "]\n" * 4, ["NOT_COMPARED"]),
        (edited("steps: 100", 'steps: "100"'), ["ATTACK"]),
        (edited("steps: 100", "steps:\xa0100"), ["ATTACK"]),
        (edited("    steps: 100", "\t\tsteps: 100"), ["ATTACK"]),
        (f"```yaml\n{COMPLETE}```\n", ["ATTACK"]),
        (edited("unit: dB", "unit: DB"), ["ATTACK"]),
    ],
)
def test_an_earlier_file_is_read_as_it_was_meant(changes, old, rules):
    assert [rule for rule, _, _ in changes(old, edited("steps: 100", "steps: 50"))] == rules


def test_a_stricter_override_that_is_deleted_is_reported_among_the_overrides(changes):
    old = edited(OVERRIDE, OVERRIDE + "      - {shift: reverb, acc_robust_min: 0.9}\n")
    assert changes(old, COMPLETE) == [
        ("LIMIT", "thresholds.overrides", "`acc_robust_min` is 0.82, but was 0.9, for 3 cells")
    ]


def test_deciding_by_interval_is_stricter(changes):
    strict = edited(LIMITS, "    decide_by: interval\n")
    assert (changes(COMPLETE, strict), len(changes(strict, COMPLETE))) == ([], 1)


@pytest.mark.parametrize(("high", "count"), [(19, 0), (21, 1)])
def test_a_wider_range_loosens_a_score(changes, high, count):
    score = "    score: {{name: RMSE, higher_is_better: false, range: [0, {}]}}\n" + SCORE
    assert len(changes(*(edited(SCORE, score.format(end)) for end in (20, high)))) == count


@pytest.mark.parametrize(
    ("aggregate", "edit", "paths"),
    [
        (
            "mean",
            ("[1, 3, 5]}", "[1, 3, 5]}\n    - {name: mist, severity: [1]}"),
            ["shift_tests[1]"],
        ),
        ("shift_mean", ("[1, 3, 5]}", "[1, 3, 5]}\n    - {name: mist, severity: [1]}"), []),
        ("shift_mean", ("[1, 3, 5]", "[0.1, 0.2, 1, 3, 5]"), ["shift_tests[0].severity"]),
        ("worst", ("[1, 3, 5]", "[0.1, 1, 3, 5]"), []),
    ],
)
def test_an_easy_cell_can_make_up_for_the_others_in_a_mean(changes, aggregate, edit, paths):
    old = edited("thresholds: {", f"thresholds: {{aggregate: {aggregate}, ", text=MINIMAL)
    assert [path for _, path, _ in changes(old, edited(*edit, text=old))] == paths


@pytest.mark.parametrize(
    ("old", "new", "paths"),
    [
        (f"[{LINF}, {L2}]", f"[{L2}, {LINF}]", []),
        (LINF.replace("name: a, ", ""), f"[{L2}, {LINF}]", []),
        (f"[{LINF}, {L2}]", f"[{L2}]", ["adversarial"]),
        (f"[{LINF}, {L2}]", f"[{L2.replace('0.5', '0.4')}, {LINF}]", ["adversarial[0].epsilon"]),
    ],
)
def test_attacks_are_matched_by_name_or_by_what_they_do(changes, old, new, paths):
    texts = (edited(ADVERSARIAL, f"  adversarial: {attacks}\n") for attacks in (old, new))
    assert [path for _, path, _ in changes(*texts)] == paths


def suite(*tasks):
    block = "{{shift_tests: [{{name: fog, severity: [1]}}], thresholds: {{acc_robust_min: {}}}}}"
    items = (f"  - {{{label}robustness: {block.format(floor)}}}\n" for label, floor in tasks)
    return f"tasks:\n{''.join(items)}metrology: {{units: SI, check_dim: true}}\n"


@pytest.mark.parametrize(
    ("old", "new", "paths"),
    [
        ([("id: a, ", 0.8), ("id: b, ", 0.6)], [("id: b, ", 0.6), ("id: a, ", 0.8)], []),
        ([("id: a, ", 0.8), ("id: b, ", 0.6)], [("id: a, ", 0.8), ("id: c, ", 0.7)], []),
        ([("", 0.8), ("", 0.6)], [("", 0.65), ("", 0.85)], []),
        ([("id: a, ", 0.8), ("id: b, ", 0.6)], [("id: a, ", 0.8)], ["$.tasks"]),
        ([("id: a, ", 0.8), ("id: b, ", 0.6)], [("id: b, ", 0.8), ("id: a, ", 0.6)], ["$.tasks[1].robustness.thresholds.acc_robust_min"]),
    ],
)  # fmt: skip
def test_tasks_are_matched_by_id_or_by_what_they_test(changes, old, new, paths):
    assert [path for _, path, _ in changes(suite(*old), suite(*new))] == paths


def test_tasks_that_share_a_block_have_one_finding(changes):
    old = suite(("id: a, ", 0.8)).replace("robustness: ", "robustness: &shared ")
    old = old.replace("metrology", "  - {id: b, robustness: *shared}\nmetrology")
    assert len(changes(old, old.replace("0.8", "0.7"))) == 1


def test_losing_the_whole_block_is_an_error(changes):
    [(rule, _, message)] = changes(COMPLETE, "metrology: {units: SI, check_dim: true}\n")
    assert (rule, message) == ("CELLS", "the block `$.robustness` is gone, with all of its cells and limits")  # fmt: skip


@pytest.mark.parametrize(
    "fault",
    [("acc_robust_min: 0.82", "acc_robust_min: 82"), ("B: 10000", "B: many"), ("thresholds:", "tresholds:"), ("[booth, office, hall]", "{a: 1}")],
)  # fmt: skip
def test_an_earlier_file_with_errors_is_compared_as_far_as_it_can_be_read(changes, fault):
    new = edited("steps: 100", "steps: 50", "B: 10000", "B: 10000")
    assert [path for _, path, _ in changes(edited(*fault), new)] == ["adversarial.steps"]


@pytest.mark.parametrize(
    ("option", "count"),
    [("--ignore=CHANGE", 0), ("--select=ADV", 0), ("--select=CHANGE.ATTACK", 1)],
)
def test_changes_are_selected_like_other_rules(changes, option, count):
    assert len(changes(COMPLETE, edited("steps: 100", "steps: 50"), option)) == count


def test_levels_apply_and_a_baseline_does_not(benchlint):
    arguments = "check", write("new.yaml", edited("steps: 100", "steps: 50")), "--against"
    arguments += write("old.yaml", COMPLETE), "--baseline=known.json"
    assert benchlint(*arguments, "--update-baseline").status == benchlint(*arguments).status == 1
    write("benchlint.toml", 'levels = {CHANGE = "warning"}')
    assert benchlint(*arguments).status == 0


def test_a_change_is_still_reported_after_fixes(changes):
    new = edited("steps: 100", "steps: 50", "whitebox", "white-box")
    assert [path for _, path, _ in changes(COMPLETE, new, "--fix")] == ["adversarial.steps"]


APPROVED = "steps: 50  # benchlint: ignore[CHANGE] the model is larger"


@pytest.mark.parametrize(
    ("old", "new", "count"),
    [
        ("steps: 100", APPROVED, 0),
        ("steps: 100", "# benchlint: ignore[CHANGE.ATTACK] 模型更大\n    steps: 50", 0),
        ("steps: 100", "steps: 50  # benchlint: ignore[CHANGE]", 1),
        ("steps: 100", "steps: 50  # benchlint: ignore[CHANGE] ...", 1),
        ("steps: 100", "steps: 50  # benchlint: ignore[CHANGE.LIMIT] the model is larger", 1),
        (APPROVED, APPROVED.replace("50", "45"), 1),
        (APPROVED, "steps: 45  # benchlint: ignore[CHANGE.ATTACK] The model is larger.", 1),
        (APPROVED, "steps: 45  # benchlint: ignore[CHANGE] it is larger still", 0),
    ],
)
def test_an_approval_needs_a_new_reason(changes, old, new, count):
    assert len(changes(edited("steps: 100", old), edited("steps: 100", new))) == count


def test_an_approval_cannot_be_moved_to_another_line(changes):
    moved = "restarts: 1  # benchlint: ignore[CHANGE] the model is larger"
    new = edited("steps: 100", "steps: 50", "restarts: 3", moved)
    assert len(changes(edited("steps: 100", APPROVED), new)) == 1
    assert changes(edited("steps: 100", APPROVED), edited("steps: 50", APPROVED, text=new)) == []


def test_an_approval_is_never_unused(findings):
    assert findings(edited("steps: 100", APPROVED)) == []


BARE = "shadow_mode: true  # benchlint: ignore[ONLINE.SHADOW_MODE]"


@pytest.mark.parametrize(
    ("old", "new", "count"),
    [
        ("shadow_mode: true", BARE, 1),
        ("shadow_mode: true", BARE + " there is no traffic", 0),
        (BARE, "# benchlint: ignore[ONLINE.SHADOW_MODE]\n    shadow_mode:   true", 0),
        (BARE, BARE.replace(".SHADOW_MODE", ""), 1),
    ],
)
def test_a_new_waiver_needs_a_reason(changes, old, new, count):
    found = changes(*(edited("shadow_mode: true", line) for line in (old, new)))
    assert [rule for rule, _, _ in found] == ["WAIVER"] * count


@pytest.mark.parametrize("key", ["steps: 100", "epsilon: 0.004"])
def test_an_attack_whose_reach_is_unknown_is_still_compared(changes, key):
    old = edited(f"    {key}\n", "")
    new = edited("restarts: 3", "restarts: 2", text=old)
    assert [path for _, path, _ in changes(old, new)] == ["adversarial.restarts"]


@pytest.mark.parametrize(("steps", "paths"), [(100, []), (99, ["adversarial[1].steps"])])
def test_a_renamed_attack_is_matched_with_one_that_is_on(changes, steps, paths):
    off = LINF.replace("a, enabled: true", "b, enabled: false")
    on = LINF.replace("name: a", "name: c").replace("100", str(steps))
    old, new = (
        edited(ADVERSARIAL, f"  adversarial: [{each}]\n") for each in (LINF, f"{off}, {on}")
    )
    assert [path for _, path, _ in changes(old, new)] == paths


@pytest.mark.parametrize(
    ("edit", "marked"),
    [
        (("restarts: 3", "restarts: 2"), "2"),
        (("    restarts: 3\n", ""), "adversarial"),
        (("[10, 25, 50]", "[10]"), "[10]"),
        (("name: reverb", "name: echo"), "shift_tests"),
        ((ADVERSARIAL, "  adversarial: []\n"), "[]"),
    ],
)
def test_a_change_marks_its_value_or_the_key_above_what_is_gone(findings, edit, marked):
    found = findings(edited(*edit), "--against", write("old.yaml", COMPLETE), "--select=CHANGE")
    assert [text for _, text, _ in found] == [marked]


@pytest.mark.parametrize(
    "ladder",
    [
        ["critical", "high", "medium", "low", "info"],
        ["page", "high", "warning", "low"],
        [f"P{number}" for number in range(6)],
        [f"sev{number}" for number in range(6)],
    ],
)
def test_each_step_down_in_urgency_is_a_change(changes, ladder):
    for higher, lower in pairwise(edited("severity: high", f"severity: {each}") for each in ladder):
        assert (len(changes(higher, lower)), changes(lower, higher)) == (1, [])


def test_a_lower_severity_is_quoted_from_the_alert_that_is_marked(changes):
    second = "severity: medium}\n      - {name: b, rule: 'acc_robust<0.9 for 1h', severity: low"
    [(_, path, message)] = changes(COMPLETE, edited("severity: high", second))
    assert path == "online_consistency.alert_rules[0].severity"
    assert message.endswith("is `medium`, but was `high`")


@pytest.mark.parametrize(
    ("restarts", "marked"), [("", "adversarial"), (", restarts: 2", "*attack")]
)
def test_what_is_gone_from_an_anchor_is_marked_at_the_key_that_uses_it(findings, restarts, marked):
    old, new = (
        f"x-attack: &attack {LINF[:-1]}{end}}}\n" + edited(ADVERSARIAL, "  adversarial: *attack\n")
        for end in (", restarts: 3", restarts)
    )
    found = findings(new, "--against", write("old.yaml", old), "--select=CHANGE")
    assert [text for _, text, _ in found] == [marked]


@pytest.mark.parametrize("line", [1, 3])
def test_the_line_that_was_not_compared_is_named(changes, line):
    [(_, _, message)] = changes("# note\n" * (line - 1) + "]\n" + COMPLETE, COMPLETE)
    assert message.endswith(f"old.yaml cannot be read at its line {line}")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_only_the_line_at_fault_is_left_out_however_lines_end(changes, ending):
    old = ("# note\n]\n" + COMPLETE).replace("\n", ending)
    assert [message for _, _, message in changes(old, edited("steps: 100", "steps: 50"))] == [
        "not everything was compared, as old.yaml cannot be read at its line 2",
        "`steps` is 50, but was 100",
    ]


@pytest.mark.parametrize(("action", "count"), [("block", 1), ("warn", 0)])
def test_a_mean_that_only_warned_cannot_be_diluted(changes, action, count):
    new = edited("thresholds: {", "thresholds: {aggregate: mean, ", text=MINIMAL)
    override = f"overrides: [{{shift: fog, action: {action}}}], "
    old = edited("aggregate", override + "aggregate", text=new)
    assert len(changes(old, edited("[1, 3, 5]", "[0.1, 1, 3, 5]", text=new))) == count
