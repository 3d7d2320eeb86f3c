import pytest
from support import EXAMPLES, edited, write

HEAD = "shift,severity,accuracy\n"
SOUND = HEAD + "clean,,0.80\nfog,1,0.78\nfog,2,0.72\n"
ATTACK = {
    "enabled": True,
    "threat_model": "whitebox",
    "norm": "Linf",
    "epsilon": "8/255",
    "steps": 10,
}
DEVICES = {"axes": ["device"], "splits": ["val", "test"]}


def cells(result):
    return {
        (cell["shift"], cell["severity"]): cell["verdict"]
        for cell in result.json["models"][0]["cells"]
    }


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("0.72", "0.72", "pass"),
        ("0.72", "0.7199999999999999", "pass"),
        ("0.72", "0.719999999", "block"),
        ("fog,2,0.72\n", "", "undecided"),
        ("clean,,0.80\n", "", "undecided"),
        ("0.72", "NaN", "undecided"),
        ("0.72", "#DIV/0!", "undecided"),
        ("0.80", "", "undecided"),
        ("fog,1,0.78\nfog,2,0.72", "fog,1,0.5", "block"),
        ("0.80", "0", "undecided"),
    ],
)
def test_limits_are_exact_and_missing_evidence_never_passes(gate, old, new, verdict):
    result = gate(SOUND.replace(old, new))
    assert (result.json["verdict"], result.status) == (verdict, int(verdict != "pass"))


def test_an_ece_limit_needs_an_ece(gate):
    limits = {"ece_max_under_shift": 0.05}
    report = gate(SOUND, limits=limits).json
    assert (report["verdict"], report["help"][0]["cause"]) == ("undecided", "no ece")
    results = "shift,severity,accuracy,ece\nclean,,80,\nfog,1,78,0.05\nfog,2,72,0.06\n"
    assert cells(gate(results, limits=limits)) == {("fog", 1): "pass", ("fog", 2): "block"}


def test_no_rows_and_no_cells_are_undecided(gate, benchlint):
    assert gate(HEAD).json["verdict"] == "undecided"
    spec = write("only.yaml", "metrology: {units: SI, check_dim: true}")
    assert (
        benchlint("gate", spec, write("r.csv", SOUND), "--format=json").json["verdict"]
        == "undecided"
    )


def test_a_spec_with_errors_is_not_gated(gate):
    result = gate(SOUND, limits={"acc_robust_min": 70})
    assert (result.status, result.out) == (2, "")
    assert "METRIC.LIMIT_RANGE" in result.err


@pytest.mark.parametrize(
    ("limits", "verdict"),
    [
        ({}, "block"),
        ({"aggregate": "shift_mean"}, "block"),
        ({"aggregate": "mean"}, "pass"),
        ({"overrides": [{"shift": "snow", "action": "warn"}]}, "pass"),
        ({"overrides": [{"shift": "snow", "severity": 2, "drop_rel_max": 0.2}]}, "pass"),
        ({"overrides": [{"shift": "snow", "severity": 1, "drop_rel_max": 0.2}]}, "block"),
        (
            {
                "overrides": [
                    {"shift": "snow", "severity": 2, "drop_rel_max": 0.2},
                    {"shift": "snow", "drop_rel_max": 0.1},
                ]
            },
            "pass",
        ),
        ({"aggregate": "mean", "overrides": [{"shift": "fog", "acc_robust_min": 0.95}]}, "block"),
    ],
)
def test_aggregates_and_overrides(gate, limits, verdict):
    results = HEAD + "clean,,0.9\nfog,1,0.9\nfog,2,0.88\nsnow,1,0.82\nsnow,2,0.75\n"
    shifts = [{"name": name, "severity": [1, 2]} for name in ("fog", "snow")]
    assert gate(results, limits=limits, shift_tests=shifts).json["verdict"] == verdict


@pytest.mark.parametrize(("accuracy", "verdict"), [(0.6, "undecided"), (0.3, "block")])
def test_a_mean_with_a_missing_cell_blocks_only_if_nothing_could_save_it(gate, accuracy, verdict):
    assert (
        gate(f"{HEAD}clean,,0.8\nfog,1,{accuracy}\n", limits={"aggregate": "mean"}).json["verdict"]
        == verdict
    )


@pytest.mark.parametrize(
    ("written", "verdict"), [("8/255", "pass"), ("0.0314", "pass"), ("0.031", "undecided")]
)
def test_the_attack_is_gated_at_epsilon_alone(gate, written, verdict):
    results = f"{SOUND}adversarial,{written},0.75\nadversarial,16/255,0.1\n"
    result = gate(results, adversarial=ATTACK | {"epsilons": [0, "8/255", "16/255"]})
    assert result.json["verdict"] == verdict


def test_an_axis_needs_results_and_every_split(gate):
    assert cells(gate(SOUND, natural_shifts=DEVICES))["device", None] == "undecided"
    assert (
        cells(gate(SOUND + "device,phone,0.79\n", natural_shifts=DEVICES))["device", "phone"]
        == "pass"
    )
    results = (
        "shift,severity,split,accuracy\nclean,,val,0.8\nclean,,test,0.9\ndevice,phone,val,0.79\n"
    )
    for more, verdict in (
        ("", "undecided"),
        ("device,phone,test,0.79\n", "block"),
        ("device,phone,test,0.85\n", "pass"),
    ):
        assert (
            gate(results + more, natural_shifts=DEVICES, shift_tests=[]).json["verdict"] == verdict
        )


def test_other_rows_are_listed_and_not_gated(gate):
    report = gate(SOUND + "fog,9,0.1\n").json
    assert report["verdict"] == "pass"
    assert report["undeclared"] == [
        {"file": "results.csv", "what": "`fog 9`", "place": "results.csv:5", "rows": 1}
    ]


def test_models_and_their_baselines(gate):
    results = "model,shift,severity,accuracy\n" + "".join(
        f"{m},fog,{s},0.8\n" for m in "abc" for s in (1, 2)
    )
    option = "--baseline=" + write("clean.csv", "model,accuracy\na,0.85\nb,0.95\n")
    assert [model["verdict"] for model in gate(results, option).json["models"]] == [
        "pass",
        "block",
        "undecided",
    ]
    assert gate(results, option, "--model=a").status == 0
    assert gate(results, "--baseline=85%", "--scale=fraction").status == 0
    assert gate(results, option, "--model=d").status == 2


def test_the_example_leads_with_its_verdict_and_worst_cell(benchlint):
    result = benchlint("gate", EXAMPLES / "gate/spec.yaml", EXAMPLES / "gate/results.csv")
    assert result.out.startswith("BLOCK  1 of 10 cells failed a limit.\n")
    assert "snr_drop 12  2,000  block    Δ_rel 0.1471 > 0.1" in result.out.splitlines()[:7]


def test_buckets_that_look_like_one_number_stay_apart(gate):
    axes = {"axes": ["os"], "coverage": {"os": {"3.1": 100, "3.10": 100}}}
    found = cells(gate(SOUND + "os,3.1,0.8\n", natural_shifts=axes))
    assert (found["os", "3.1"], found["os", "3.10"]) == ("pass", "undecided")


def test_a_model_owes_the_buckets_that_other_models_have(gate):
    results = "model,shift,severity,accuracy\na,device,phone,0.1\na,device,tablet,0.9\nb,device,tablet,0.9\n"
    result = gate(results, "--baseline=0.9", "--model=b", natural_shifts=DEVICES, shift_tests=[])
    assert result.json["verdict"] == "undecided"


def test_a_baseline_file_is_matched_by_split(gate):
    results = "shift,severity,split,accuracy\nfog,1,test,0.8\nfog,2,test,0.8\n"
    assert (
        gate(results, "--baseline=" + write("b.csv", "split,accuracy\nval,0.8\n")).json["verdict"]
        == "undecided"
    )


def test_an_override_that_changes_nothing_leaves_the_mean_alone(gate):
    limits = {
        "aggregate": "mean",
        "overrides": [{"shift": "fog", "severity": 2, "drop_rel_max": 0.1}],
    }
    assert (
        gate(HEAD + "clean,,0.9\nfog,1,0.9\nfog,2,0.78\n", limits=limits).json["verdict"] == "pass"
    )


def test_a_models_only_baseline_serves_every_split(gate):
    report = gate(
        "shift,severity,split,accuracy\nclean,,test,0.8\nfog,1,val,0.8\nfog,2,val,0.8\nfog,1,test,0.8\nfog,2,test,0.8\n"
    ).json
    assert report["verdict"] == "pass"
    assert any("One baseline serves several splits" in note for note in report["notes"])


def test_a_bucket_may_start_with_x(gate):
    axes = {"axes": ["domain"], "coverage": {"domain": {"x-ray": 100}}}
    assert gate(SOUND + "domain,x-ray,0.1\n", natural_shifts=axes).json["verdict"] == "block"


def test_a_shift_owes_its_splits_at_every_strength(gate):
    results = "shift,severity,split,accuracy\nfog,1,val,0.8\nfog,1,test,0.8\nfog,2,val,0.8\n"
    assert gate(results, "--baseline=0.8").json["verdict"] == "undecided"


def test_a_waiver_cannot_put_a_limit_out_of_range(benchlint):
    text = edited(
        "drop_rel_max: 0.10",
        "drop_rel_max: 10 # benchlint: ignore[METRIC]",
        text=(EXAMPLES / "gate/spec.yaml").read_text("utf-8"),
    )
    result = benchlint("gate", write("spec.yaml", text), EXAMPLES / "gate/results.csv")
    assert result.status == 2
    assert "nothing can be decided with `drop_rel_max` set to 10" in result.err


@pytest.mark.parametrize(("options", "status"), [([], 2), (["--task=a"], 1), (["--task=b"], 0)])
def test_one_task_is_gated(benchlint, options, status):
    tasks = "".join(
        f"  - {{id: {id}, robustness: {{shift_tests: [{{name: fog, severity: [1, 2]}}],\n"
        f"      thresholds: {{drop_rel_max: 0.1, acc_robust_min: {floor}}},\n"
        "      reporting: {include_ci: true, significance: {method: bootstrap, alpha: 0.05}}}}\n"
        for id, floor in (("a", 0.8), ("b", 0.7))
    )
    spec = write("suite.yaml", f"tasks:\n{tasks}metrology: {{units: SI, check_dim: true}}\n")
    assert benchlint("gate", spec, write("r.csv", SOUND), *options).status == status


@pytest.mark.parametrize(
    ("rows", "verdict"),
    [
        ("adversarial,0.01,0.79\nadversarial,0.02,0.78\n", "pass"),
        ("adversarial,0.01,0.79\nadversarial,0.02,0.5\n", "block"),
        ("adversarial,0.01,0.5\nadversarial,0.02,0.78\n", "block"),
        ("", "undecided"),
    ],
)
def test_a_sweep_whose_epsilon_is_waived_is_gated_at_every_bound(benchlint, rows, verdict):
    spec = """
robustness:
  adversarial: {enabled: true, epsilons: [0.01, 0.02]} # benchlint: ignore[ADV] not chosen yet
  thresholds: {drop_rel_max: 0.1, acc_robust_min: 0.7}
  reporting: {include_ci: true, significance: {method: bootstrap, B: 10000, alpha: 0.05}}
metrology: {units: SI, check_dim: true}
"""
    files = write("spec.yaml", spec), write("r.csv", HEAD + "clean,,0.80\n" + rows)
    result = benchlint("gate", *files, "--format=json", "--report=page.html")
    assert (result.json["verdict"], result.status) == (verdict, int(verdict != "pass"))
