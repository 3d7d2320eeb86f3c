import json
import re
from pathlib import Path

import pytest
from support import ROOT, edited, write

FEW = edited("B: 10000", "B: 500")
ZERO = edited("steps: 100", "steps: 0")
BASELINE = "--baseline=known.json"


def rules(result):
    return [(each["file"], each["rule"], each["level"]) for each in result.json["findings"]]


@pytest.mark.parametrize(
    "line",
    [
        "B: 500 # benchlint: ignore[REPORT.RESAMPLES_FEW] a draft",
        "# benchlint: ignore[REPORT]\n      B: 500",
    ],
)
def test_a_waiver_covers_its_line_or_the_next(findings, line):
    assert findings(edited("B: 10000", line)) == []


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("B: 10000 # benchlint: ignore[REPORT.RESAMPLES_FEW]", ["WAIVER.UNUSED"]),
        ("B: 500 # benchlint: ignore[REPORT.FEW]", ["REPORT.RESAMPLES_FEW", "WAIVER.INVALID"]),
        ("B: 500 # benchlint: ignore", ["REPORT.RESAMPLES_FEW", "WAIVER.INVALID"]),
        ("B: many # benchlint: ignore[SPEC.TYPE]", ["SPEC.TYPE", "WAIVER.INVALID"]),
        ('x-note: " # benchlint: ignore[REPORT]"\n      B: 500', ["REPORT.RESAMPLES_FEW"]),
    ],
)
def test_a_waiver_that_does_nothing_hides_nothing(findings, line, expected):
    assert [rule for rule, _, _ in findings(edited("B: 10000", line))] == expected


@pytest.mark.parametrize(
    ("name", "prefix"), [("benchlint.toml", ""), ("pyproject.toml", "tool.benchlint")]
)
def test_config_sets_levels_files_and_overrides(benchlint, name, prefix):
    config = (
        'exclude = ["old/"]\nlevels = {REPORT = "info", REPORT.RESAMPLES_FEW = "error"}\n'
        'overrides = [{files = ["drafts/**"], ignore = ["REPORT"]}]'
    ).replace("REPORT.RESAMPLES_FEW", '"REPORT.RESAMPLES_FEW"')
    write(name, f"[{prefix}]\n" * bool(prefix) + config)
    for folder in "old", "drafts", "live":
        write(f"{folder}/a.yaml", FEW)
    assert rules(benchlint("check", "--format=json")) == [
        ("live/a.yaml", "REPORT.RESAMPLES_FEW", "error")
    ]
    assert benchlint("check", "old/a.yaml").status == 1
    assert benchlint("check", "old/a.yaml", "--force-exclude", "--skip-unrelated").status == 0


@pytest.mark.parametrize(
    ("config", "says"),
    [
        ('ingore = ["ADV"]', "did you mean `ignore`?"),
        ('ignore = ["ADV.STEP_FEW"]', "did you mean `ADV.STEPS_FEW`?"),
        ('fail-on = "warnings"', "did you mean `warning`?"),
        ('[[overrides]]\nfiles = ["none/"]\nselect = ["ADVV"]', "did you mean `ADV`?"),
        ('[levels]\n"SPEC.TYPE" = "info"', "always an error"),
        ('[gate]\ncolumns = ["a=b"]', "did you mean `column`?"),
        ("ignore = [ADV]", "line 1, column 11"),
    ],
)
def test_a_fault_in_the_config_is_exit_2(benchlint, config, says):
    write("benchlint.toml", config)
    result = benchlint("check", write("spec.yaml", FEW))
    assert result.status == 2
    assert says in result.err


def test_the_documented_config_works(benchlint):
    page = (ROOT / "docs/config.md").read_text("utf-8")
    write("benchlint.toml", re.search(r"```toml\n(.*?)```", page, re.S)[1])
    write("team-rules/a.yaml", (ROOT / "examples/team-rules.yaml").read_bytes())
    write("specs/a.yaml", edited("steps: 100", "steps: 45"))
    assert benchlint("check", "--update-baseline").status == 0
    assert "TEAM.MIN_STEPS" in Path("benchlint-baseline.json").read_text()


def test_a_baseline_hides_old_findings_wherever_their_lines_move(benchlint):
    assert benchlint("check", write("a.yaml", ZERO), BASELINE, "--update-baseline").status == 0
    write("a.yaml", "\n\n" + edited("B: 10000", "B: 500", text=ZERO))
    assert rules(benchlint("check", "a.yaml", BASELINE, "--format=json")) == [
        ("a.yaml", "REPORT.RESAMPLES_FEW", "warning")
    ]


def test_an_update_keeps_what_did_not_run(benchlint):
    benchlint(
        "check",
        write("a.yaml", ZERO),
        write("b.yaml", FEW),
        write("c.yaml", FEW),
        BASELINE,
        "--update-baseline",
    )
    benchlint(
        "check", "a.yaml", write("c.yaml", ZERO), "--select=REPORT", BASELINE, "--update-baseline"
    )
    assert [each["file"] for each in json.loads(Path("known.json").read_text())["findings"]] == [
        "a.yaml",
        "b.yaml",
    ]


@pytest.mark.parametrize(("version", "status_if_worse"), [(1, 0), (2, 1)])
def test_a_released_baseline_opens(benchlint, version, status_if_worse):
    write("known.json", (ROOT / f"tests/data/baseline-v{version}.json").read_bytes())
    result = benchlint("check", write("specs/a.yaml", ZERO), BASELINE, "--format=json")
    assert (result.status, result.json["summary"]["baselined"]) == (0, 1)
    worse = write("specs/a.yaml", edited("steps: 100", "steps: -1"))
    assert benchlint("check", worse, BASELINE).status == status_if_worse


@pytest.mark.parametrize(
    ("edit", "rule", "path"),
    [
        (("    ece_max_under_shift: 0.06\n", ""), "METRIC.ECE_LIMIT", "thresholds"),
        (("shift: adversarial, ", ""), "METRIC.OVERRIDE_SHIFT", "thresholds.overrides[0]"),
    ],
)
def test_a_missing_key_is_at_the_path_that_version_1_recorded(benchlint, edit, rule, path):
    entry = {"file": "a.yaml", "rule": rule, "path": f"$.robustness.{path}", "count": 1}
    write("known.json", json.dumps({"version": 1, "findings": [entry]}))
    result = benchlint("check", write("a.yaml", edited(*edit)), BASELINE, "--format=json")
    assert result.json["summary"]["baselined"] == 1


def test_an_update_migrates_only_the_entries_that_it_checks(benchlint):
    write("known.json", (ROOT / "tests/data/baseline-v1.json").read_bytes())
    write("specs/a.yaml", ZERO)
    benchlint("check", write("b.yaml", FEW), BASELINE, "--update-baseline")
    assert benchlint("check", BASELINE, "--fail-on=warning").status == 0
    benchlint("check", "specs", BASELINE, "--update-baseline")
    stored = json.loads(Path("known.json").read_text())
    assert (stored["version"], [each["fault"] for each in stored["findings"]]) == (2, ["500", "0"])


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        (("units: SI", "units: CGS"), ("units: SI", 'units: "CGS"'), 0),
        (("units: SI", "units: CGS"), ("units: SI", "units: imperial"), 1),
        (("units: SI", "units: CGS"), ("units: SI", "units: CGS", "dim: true", "dim: false"), 1),
        (("    steps: 100\n", ""), ("    steps: 100\n", "", "restarts: 3", "restarts: 4"), 0),
        (("    steps: 100\n", ""), ("    steps: 100\n", "", "    norm: Linf\n", ""), 1),
    ],
)
def test_a_baseline_hides_only_the_fault_that_it_recorded(benchlint, old, new, status):
    benchlint("check", write("a.yaml", edited(*old)), BASELINE, "--update-baseline")
    assert benchlint("check", write("a.yaml", edited(*new)), BASELINE).status == status


@pytest.mark.parametrize("content", ["{", '{"version": 3, "findings": []}', '{"name": "other"}'])
def test_a_file_that_is_no_baseline_is_left_as_it_is(benchlint, content):
    write("known.json", content)
    assert benchlint("check", write("a.yaml", ZERO), BASELINE, "--update-baseline").status == 2
    assert Path("known.json").read_text() == content


def test_a_baseline_with_a_key_that_is_not_unicode_is_refused_for_that(benchlint):
    write("known.json", r'{"version": 2, "findings": [{"\ud800": 1}]}')
    result = benchlint("check", write("a.yaml", ZERO), BASELINE)
    assert result.status == 2
    assert r"`findings[0]` cannot hold the text `\ud800`" in result.err


def test_an_update_of_a_folder_drops_its_deleted_files(benchlint):
    benchlint("check", write("a.yaml", ZERO), write("b.yaml", ZERO), BASELINE, "--update-baseline")
    Path("a.yaml").unlink()
    benchlint("check", ".", BASELINE, "--update-baseline")
    assert [each["file"] for each in json.loads(Path("known.json").read_text())["findings"]] == [
        "b.yaml"
    ]


def test_a_waiver_hides_only_what_it_names(findings):
    text = edited(
        '"psi>0.2 for 6h", severity: medium}',
        '"foo>5 for 90d"} # benchlint: ignore[ONLINE.ALERT_METRIC]',
    )
    assert [rule for rule, _, _ in findings(text)] == ["ONLINE.ALERT_OUTLASTS_WINDOW"]


def test_an_exclude_reaches_below_a_nested_config(benchlint):
    write("benchlint.toml", 'exclude = ["sub/archive/"]')
    write("sub/benchlint.toml", "")
    write("sub/a.yaml", FEW)
    old = write("sub/archive/a.yaml", ZERO)
    assert benchlint("check").status == 0
    assert benchlint("check", old, "--force-exclude").status == 0
    assert benchlint("check", "sub/archive").status == 1


def test_a_baseline_on_another_drive(benchlint, monkeypatch):
    def across_drives(*_):
        raise ValueError("path is on mount 'C:', start on mount 'D:'")

    monkeypatch.setattr("os.path.relpath", across_drives)
    assert benchlint("check", write("a.yaml", ZERO), BASELINE, "--update-baseline").status == 0
    assert benchlint("check", "a.yaml", BASELINE).status == 0


def test_an_exception_to_exclude_brings_a_file_back(benchlint):
    write("benchlint.toml", 'exclude = ["old/**", "!old/keep.yaml"]')
    for name in "old/a.yaml", "old/keep.yaml":
        write(name, FEW)
    assert [file for file, *_ in rules(benchlint("check", "--format=json"))] == ["old/keep.yaml"]
