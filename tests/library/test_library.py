import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas
import polars
import pytest
from support import COMPLETE, EXAMPLES, MINIMAL, ROOT, edited, write

import benchlint as library

SPEC = edited(", ece_max_under_shift: 0.05", "", text=MINIMAL)
ROWS = [
    {"shift": shift, "severity": severity, "accuracy": accuracy}
    for shift, severity, accuracy in [("clean", None, 0.95), ("fog", 1, 0.93), ("fog", 3, 0.9), ("fog", 5, 0.7)]
]  # fmt: skip
CSV = "shift,severity,accuracy\nclean,,0.95\nfog,1,0.93\nfog,3,0.9\nfog,5,0.7\n"


def python(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_check_gives_what_the_command_does(benchlint):
    report, printed = library.check(EXAMPLES / "broken.yaml"), benchlint("check", EXAMPLES / "broken.yaml", "--format=json")  # fmt: skip
    assert (report.passed, bool(report)) == (False, False)
    assert report.to_dict() == printed.json
    assert [vars(finding) for finding in report.findings] == printed.json["findings"]
    assert report.render() == benchlint("check", EXAMPLES / "broken.yaml").out


def test_the_commands_options_are_keywords():
    spec, old = write("a.yaml", edited("B: 10000", "B: 500")), write("old.txt", COMPLETE)
    assert library.check(spec) and library.check(
        [Path(spec)], ignore="REPORT,ADV", fail_on="warning"
    )
    assert not library.check(fail_on="warning")
    assert [each.rule for each in library.check(spec, against=old, select=["CHANGE"]).findings] == [
        "CHANGE.STATISTICS"
    ]
    write(spec, edited("whitebox", "white-box"))
    assert "+    threat_model: whitebox" in library.check(spec, diff=True).diff
    assert library.check(spec, fix=True).passed
    assert Path(spec).read_text("utf-8") == COMPLETE


@pytest.mark.parametrize(
    "call",
    [
        lambda: library.check("gone.yaml"),
        lambda: library.check([]),
        lambda: library.check("empty", "spec.yaml"),
        lambda: library.check(fail_on="warnings"),
        lambda: library.check().render("xml"),
        lambda: library.load("spec.yaml", task="speech"),
        lambda: library.load("spec.yaml").gate([]),
        lambda: library.load("spec.yaml").gate(ROWS, scale="%"),
        lambda: library.load("spec.yaml").gate(ROWS, clean=["a", "b"]),
        lambda: library.load("spec.yaml").export("xml"),
        lambda: library.load("spec.yaml").gate(ROWS, reference=[]),
        lambda: library.load("spec.yaml").gate(ROWS, reference=""),
    ],
)
def test_what_would_be_exit_2_raises(call):
    write("spec.yaml", SPEC)
    write("empty/readme.txt", "")
    with pytest.raises(library.BenchlintError):
        call()


def test_load_refuses_errors_whatever_the_config_selects():
    write("benchlint.toml", 'ignore = ["METRIC"]')
    with pytest.raises(library.BenchlintError) as refusal:
        library.load(write("spec.yaml", SPEC.replace("0.80", "80")))
    assert [each.rule for each in refusal.value.findings] == ["METRIC.LIMIT_RANGE"]


def test_cells_have_their_own_limits():
    cells = {
        (each.shift, each.severity): each for each in library.load(write("a.yaml", COMPLETE)).cells
    }
    assert cells["adversarial", 0.004].limits == {
        "acc_robust_min": 0.6,
        "drop_rel_max": 0.35,
        "ece_max_under_shift": 0.06,
    }
    assert (cells["snr_drop", 20].action, cells["snr_drop", 15].action) == ("warn", "block")
    assert (cells["device", "laptop"].samples, cells["spec_notch", "0.1-0.2"].samples) == (
        2900,
        None,
    )


def test_gate_gives_what_the_command_does(benchlint):
    protocol = library.load(write("spec.yaml", SPEC))
    printed = benchlint("gate", "spec.yaml", write("r.csv", CSV), "--format=json").json
    decision = protocol.gate(Path("r.csv"), report="page.html")
    assert (decision.verdict, bool(decision), decision.to_dict()) == ("block", False, printed)
    assert decision.render("html") == Path("page.html").read_text("utf-8")
    assert protocol.gate(["r.csv"], baseline=0.9).to_dict()["models"][0]["baseline"] == 0.9


def as_list_of_one_path(rows):
    return [write("old.json", json.dumps(rows))]


@pytest.mark.parametrize(
    "as_table", [list, pandas.DataFrame, polars.DataFrame, as_list_of_one_path]
)
@pytest.mark.parametrize(("earlier", "verdict"), [(0.9, "pass"), (0.99, "block")])
def test_the_reference_may_be_a_table(as_table, earlier, verdict):
    spec = edited("acc_robust_min: 0.80", "acc_robust_min: 0.80, regression_max: 0.02", text=SPEC)
    protocol = library.load(write("spec.yaml", spec))
    new, old = ([row | {"accuracy": score} for row in ROWS] for score in (0.9, earlier))
    decision = protocol.gate(new, reference=as_table(old))
    cells = decision.to_dict()["models"][0]["cells"]
    assert decision.verdict == verdict
    assert [cell["reference"]["acc_robust"] for cell in cells] == [earlier] * 3


def test_the_library_leaves_the_process_as_it_was():
    write("spec.yaml", COMPLETE)
    write("gated.yaml", SPEC)
    write("r.csv", CSV)
    printed = python("""
import csv, gc, logging, os, random, signal, sys, warnings
import matplotlib, numpy, pydantic.plugin._loader
from ruamel.yaml import YAML
import benchlint

def state():
    return (
        csv.field_size_limit(), gc.get_threshold(), gc.get_freeze_count(), sys.getrecursionlimit(),
        [type(event) for event in YAML(typ="safe").parse("a: [1]")], dict(os.environ), os.getcwd(),
        signal.getsignal(signal.SIGINT), logging.root.handlers[:], random.getstate(),
        numpy.random.get_state()[1].tolist(), numpy.geterr(), sys.stdout.errors,
        repr(dict.items(matplotlib.rcParams)), sys.modules["pydantic.plugin._loader"],
    )

before = state()
benchlint.check(".")
benchlint.load("gated.yaml").gate("r.csv").render("html")
print([index for index, pair in enumerate(zip(before, state())) if pair[0] != pair[1]])
""")
    assert printed == "[]\n"


def test_a_seeded_script_keeps_its_random_numbers():
    write("spec.yaml", SPEC)
    write("r.csv", CSV)
    printed = python("""
import random, benchlint
random.seed(1)
decision = benchlint.load("spec.yaml").gate("r.csv")
for format in "text", "json", "markdown", "junit", "html":
    decision.render(format)
print(random.random() == random.Random(1).random())
""")
    assert printed == "True\n"


def test_pages_drawn_in_threads_are_alike_and_change_no_setting():
    write("spec.yaml", SPEC)
    write("r.csv", CSV)
    printed = python("""
import sys, warnings, matplotlib, benchlint
from concurrent.futures import ThreadPoolExecutor

def state():
    return warnings.filters[:], repr(dict.items(matplotlib.rcParams))

decision = benchlint.load("spec.yaml").gate("r.csv")
page, before = decision.render("html"), state()
sys.setswitchinterval(0.0001)
with ThreadPoolExecutor(4) as pool:
    print(set(pool.map(decision.render, ["html"] * 12)) == {page}, state() == before)
""")
    assert printed == "True True\n"


def test_importing_it_loads_nothing_else():
    code = "import sys; old = set(sys.modules); import benchlint; print(*set(sys.modules) - old)"
    assert python(code) == "benchlint\n"


def test_callers_get_the_start_up_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("BENCHLINT_CACHE_DIR", str(tmp_path / "cache"))
    code = f"import sys, benchlint; benchlint.check({write('a.yaml', COMPLETE)!r}); print('pint' in sys.modules)"
    assert [python(code) for _ in range(2)] == ["True\n", "False\n"]


def test_threads_do_not_disturb_each_other():
    names = [write(f"{n}.yaml", edited("B: 10000", f"B: {n + 1}")) for n in range(40)]
    with ThreadPoolExecutor(4) as pool:
        reports = list(pool.map(library.check, names))
    assert [each.to_dict() for each in reports] == [library.check(name).to_dict() for name in names]


def test_the_examples_in_the_manual(capsys):
    page = (ROOT / "docs/library.md").read_text("utf-8")
    write("spec.yaml", re.search(r"```yaml\n(.*?)```", page, re.S)[1])
    examples, names = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", page, re.S), {}
    assert len(examples) == page.count("```python") > 2
    for code, output in examples:
        exec(code, names)
        assert capsys.readouterr().out == output


def test_export_gives_what_the_command_does(benchlint):
    spec = write("spec.yaml", COMPLETE)
    assert json.loads(library.load(spec).export()) == benchlint("export", spec).json
