"""Files that are checked together take turns, which must change nothing."""

from support import COMPLETE, MINIMAL, edited, write

FAULTY = edited("units: SI", "units: si", "restarts: 3", "restarts: three")
TASK = "- id: t%d\n  robustness: {thresholds: {drop_rel_max: 0.1, acc_robust_min: %d}}\n"
TEXTS = [
    FAULTY,
    COMPLETE,
    "robustness: [",
    b"robustness: \xff",
    "tasks:\n" + "".join(TASK % (number, 80 + number) for number in range(5)),
    f"{FAULTY}x-notes: {'long ' * 5000}\n",
    MINIMAL.replace("0.80", "80"),
]


def test_a_file_has_the_same_findings_in_any_batch(benchlint):
    def findings(*files):
        return benchlint("check", *files, "--format=json").json["findings"]

    files = [write(f"{number:02}.yaml", text) for number, text in enumerate(TEXTS * 7)]
    alone = [finding for file in files for finding in findings(file)]
    assert len({finding["file"] for finding in alone}) == 42
    assert findings(*files) == alone
