"""`--reference`: a candidate against the model in production."""

from fractions import Fraction

import numpy as np
import pytest
from gate.rows import (
    ATTACK,
    ONE_CELL,
    cells_of,
    counted,
    first_cell,
    marked,
    per_sample,
    table,
    verdict_of,
)
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar
from support import write

from benchlint.gate.decision import SpecInfo
from benchlint.gate.evidence import Evidence, Measurement, ModelEvidence, Samples, Slot
from benchlint.gate.run import decide
from benchlint.spec.protocol import CLEAN, Protocol

BY_MODEL = "model,shift,severity"
ALLOWED = {"regression_max": 0.02}


def two_models(wrong, start="fog,2", ids=range(1000)):
    """Both get the first 50 of 1,000 samples wrong, but for one cell of the new one."""
    starts = "clean,", "fog,1", "fog,2"
    cells = {f"{model},{each}": (ids, range(50)) for model in ("old", "new") for each in starts}
    return marked(cells | {f"new,{start}": (ids, wrong)}, head=BY_MODEL)


def against(gate, new, old, *options, **blocks):
    return gate(new, "--reference", write("old.csv", old), *options, **blocks)


@pytest.mark.parametrize(("lost", "gained"), [(18, 0), (23, 20), (3, 30), (0, 0), (1, 0), (90, 50)])
def test_paired_p_values_are_mcnemars(gate, lost, gained):
    result = gate(two_models(range(gained, 50 + lost)), "--reference=old")
    reference = cells_of(result)[1]["reference"]
    expected = mcnemar([[950 - lost, lost], [gained, 50 - gained]], exact=True).pvalue
    assert (reference["acc_robust"], reference["change"]) == (0.95, (gained - lost) / 1000)
    assert (reference["p"], reference["p_adjusted"]) == pytest.approx(
        (expected, min(3 * expected, 1))
    )
    assert reference["ci"][0] < reference["change"] < reference["ci"][1]


@pytest.mark.parametrize(
    ("wrong", "significance", "verdict"),
    [
        (57, {}, "block"),
        (56, {}, "pass"),
        (56, {"correction": "none"}, "block"),
        (56, {"alpha": 0.1}, "block"),
        (56, {"alpha": 3 / 32}, "pass"),
        (10, {}, "pass"),
    ],
)
def test_a_fall_blocks_if_it_is_significant(gate, wrong, significance, verdict):
    result = gate(two_models(range(wrong)), "--reference=old", significance=significance)
    assert verdict_of(result) == verdict
    assert cells_of(result)[1]["failed"] == (["regression"] if verdict == "block" else [])
    assert [model["model"] for model in result.json["models"]] == ["new"]


@pytest.mark.parametrize(
    ("wrong", "limits", "verdict"),
    [
        (70, ALLOWED, "pass"),
        (71, ALLOWED, "block"),
        (90, ALLOWED | {"aggregate": "mean"}, "pass"),
        (91, ALLOWED | {"aggregate": "mean"}, "block"),
        (70, {"aggregate": "mean"}, "block"),
        (70, {"overrides": [{"shift": "fog", "severity": 2} | ALLOWED]}, "pass"),
        (70, {"overrides": [{"shift": "fog", "severity": 1} | ALLOWED]}, "block"),
        (70, {"overrides": [{"shift": "fog", "severity": 2, "action": "warn"}]}, "pass"),
        (55, ALLOWED | {"decide_by": "interval"}, "pass"),
        (68, ALLOWED | {"decide_by": "interval"}, "undecided"),
    ],
)
def test_regression_max_is_a_limit_like_the_others(gate, wrong, limits, verdict):
    assert verdict_of(gate(two_models(range(wrong)), "--reference=old", limits=limits)) == verdict


@pytest.mark.parametrize("limits", [ALLOWED, {"overrides": [{"shift": "fog"} | ALLOWED]}])
def test_regression_max_needs_a_reference(gate, limits):
    result = gate(two_models(range(50)), "--model=new", limits=limits)
    assert (verdict_of(result), first_cell(result)["missing"]) == ("undecided", ["no reference"])


@pytest.mark.parametrize("limits", [{}, ALLOWED, ALLOWED | {"aggregate": "mean"}])
def test_the_baseline_is_compared_too(gate, limits):
    result = gate(two_models(range(71), "clean,"), "--reference=old", limits=limits)
    (baseline,) = result.json["models"][0]["baselines"]
    assert (verdict_of(result), baseline["reference"]["change"]) == ("block", -0.021)
    assert [each["shift"] for each in result.json["worse"]] == ["clean"]


@pytest.mark.parametrize(
    ("old", "missing"),
    [
        (["clean,,0.9,500", "fog,1,0.2,500"], []),
        (["clean,,0.9,", "fog,1,0.9,"], []),
        (["clean,,0.9,500", "fog,1,0.91,500"], []),
        (["clean,,0.9,", "fog,1,0.91,"], ["worse than the reference, with no interval"]),
        (["clean,,0.9,500"], ["in the reference, no result"]),
        (["fog,1,0.9,500"], ["in the reference, no result"]),
        (["clean,,0.9,500", "fog,1,NaN,500"], ["in the reference, accuracy is NaN"]),
        (
            ["clean,,0.9,500", "fog,1,0.9,250"],
            ["in the reference, fewer samples than owed (250 of 500 samples)"],
        ),
    ],
)
def test_what_the_reference_must_have(gate, old, missing):
    new = counted("clean,,0.9,500", "fog,1,0.9,500")
    result = against(gate, new, counted(*old), shift_tests=ONE_CELL)
    (model,) = result.json["models"]
    assert [
        gap for cell in model["baselines"] + model["cells"] for gap in cell["missing"]
    ] == missing
    assert verdict_of(result) == ("undecided" if missing else "pass")


def test_counts_alone_are_compared_by_fishers_test(gate):
    new, old = (
        counted("clean,,0.9,900", "fog,1,0.85,900"),
        counted("clean,,0.9,900", "fog,1,0.9,900"),
    )
    result = against(gate, new, old, shift_tests=ONE_CELL)
    reference = first_cell(result)["reference"]
    assert (verdict_of(result), reference["pairing"]) == ("block", "independent")
    assert reference["p"] == pytest.approx(stats.fisher_exact([[765, 135], [810, 90]]).pvalue)
    assert reference["ci"] == pytest.approx([-0.0805, -0.0195], abs=0.002)


@pytest.mark.parametrize(
    ("column", "ours", "theirs", "changes"),
    [
        ("seed", "1 2", "2 1", [-0.01, 0.01]),
        ("seed", "1 2", "", [0, 0.01]),
        ("seed", "1 2", "1", [0, None]),
        ("seed", "a", "b", [0]),
        ("split", "test val", "val test", [-0.01, 0.01]),
        ("split", "test", "", [0]),
        ("split", "test", "val", [None]),
    ],
)
def test_seeds_and_splits_are_matched(gate, column, ours, theirs, changes):
    def results(names):
        rows = (f"fog,1,{name},0.9{at}" for at, name in enumerate(names.split(" ")))
        return table("clean,,,0.9", *rows, head=f"shift,severity,{column},accuracy")

    result = against(gate, results(ours), results(theirs), shift_tests=ONE_CELL, limits=ALLOWED)
    assert [cell["reference"]["change"] for cell in cells_of(result)] == changes


@pytest.mark.parametrize(
    ("ours", "theirs", "wrong", "declared", "verdict", "compared"),
    [
        (range(100), range(95), range(95, 100), None, "pass", 95),
        (range(100), range(94), range(95, 100), None, "undecided", 94),
        (range(100), range(20), range(90, 100), None, "undecided", 20),
        (range(100), range(20), range(5), None, "block", 20),
        (range(99), range(100), (), None, "undecided", 99),
        (range(20), range(100), (), 20, "pass", 20),
        (range(100), range(20), (), 20, "pass", 20),
        (range(20), range(1, 100), (), 20, "undecided", 99),
        (range(50, 150), range(100), (), None, "undecided", 100),
        (range(50, 150), range(100), range(100, 115), None, "block", 100),
        (range(100, 150), range(100), (), None, "pass", 100),
        (range(100, 149), range(100), (), None, "undecided", 100),
        (range(100), range(100, 149), (), None, "undecided", 49),
        (range(100, 120), range(100), (), 20, "pass", 100),
    ],
)
def test_a_pass_needs_both_models_on_the_same_samples(
    gate, ours, theirs, wrong, declared, verdict, compared
):
    new, old = marked({"fog,1": (ours, wrong)}), marked({"fog,1": (theirs, ())})
    shift = ONE_CELL[0] | ({"samples": declared} if declared else {})
    cell = first_cell(
        against(gate, new, old, "--baseline=0.9", shift_tests=[shift], limits=ALLOWED)
    )
    assert (cell["verdict"], cell["reference"]["n"]) == (verdict, compared)


def test_a_table_shows_the_references_n_where_it_differs(gate):
    new, old = counted("fog,1,0.8,1000"), counted("fog,1,0.9,600")
    out = against(gate, new, old, shift_tests=ONE_CELL, format="markdown").out
    assert "| Reference's n | Change |" in out
    assert "| fog 1 | 1,000 | 0.9000 | 600 |" in out


@pytest.mark.parametrize("column", ["seed", "split"])
@pytest.mark.parametrize(("ours", "verdict"), [("ab", "pass"), ("a", "undecided")])
def test_the_candidate_owes_the_references_seeds_and_splits(gate, column, ours, verdict):
    new, old = (
        table(
            "clean,,,0.9",
            *(f"fog,1,{name},0.9" for name in names),
            head=f"shift,severity,{column},accuracy",
        )
        for names in (ours, "ab")
    )
    assert verdict_of(against(gate, new, old, shift_tests=ONE_CELL)) == verdict


def test_a_reference_that_missed_an_attack_cannot_be_compared(gate):
    cells = {"clean,,": (range(100), ()), "adversarial,0.03,apgd": (range(100), ())}
    both = cells | {"adversarial,0.03,square": (range(100), range(9))}
    new, old = (marked(each, head="shift,severity,attack") for each in (both, cells))
    blocks = {"shift_tests": [], "adversarial": ATTACK | {"attack": ["apgd", "square"]}}
    assert verdict_of(against(gate, new, old, **blocks)) == "undecided"
    assert verdict_of(against(gate, new, new.replace(",1,0", ",1,1"), **blocks)) == "block"


@pytest.mark.parametrize(("rise", "verdict"), [(0.02, "block"), (0, "pass"), (-0.02, "pass")])
def test_a_word_error_rate_gets_worse_by_rising(gate, rise, verdict):
    generator = np.random.default_rng(0)
    old = generator.uniform(0.1, 0.3, 200)
    new = old + rise + np.resize([0.08, -0.08], 200)
    cells = {"old,clean,": [old], "old,fog,1": [old], "new,clean,": [old], "new,fog,1": [new]}
    results = per_sample(cells, "score", BY_MODEL)
    result = gate(results, "--reference=old", metrics={"score": "WER"}, shift_tests=ONE_CELL)
    reference, test = first_cell(result)["reference"], stats.ttest_rel(old, new)
    assert (verdict_of(result), reference["change"]) == (verdict, pytest.approx(-rise, abs=1e-9))
    assert reference["score"] == pytest.approx(old.mean())
    assert reference["p"] == pytest.approx(test.pvalue, rel=0.3)
    assert reference["ci"] == pytest.approx(list(test.confidence_interval()), abs=0.001)


def simulated_verdict(generator, size, fall):
    """Two models of 90% accuracy that disagree on 8% of the samples in each of 75 cells.

    The candidate is worse by `fall` in one cell.
    """
    shifts = [{"name": "fog", "severity": list(range(75))}]
    limits = {"drop_rel_max": 0.5, "acc_robust_min": 0.5}
    ids, old, new = np.arange(size), ModelEvidence("old"), ModelEvidence("new")
    for strength in None, *map(float, range(75)):
        draws, loss = generator.random(size), fall if strength == 0 else 0
        slot = Slot(CLEAN if strength is None else "fog", strength)
        for model, right in (old, draws < 0.9), (new, (0.04 + loss <= draws) & (draws < 0.94)):
            values = {"acc_robust": Fraction(int(right.sum()), size), "n": Fraction(size)}
            model.measurements[slot] = Measurement(values, Samples(ids, right.astype(float)))
    protocol = Protocol({"shift_tests": shifts, "thresholds": limits})
    return decide(protocol, Evidence([new], [], [], {}, old), SpecInfo("spec"), len).verdict


def test_equal_models_seldom_block_and_a_fall_of_two_points_is_caught():
    generator = np.random.default_rng(0)
    equal = [simulated_verdict(generator, 2_000, 0) for _ in range(60)]
    assert equal.count("pass") >= 57
    assert [simulated_verdict(generator, 10_000, 0.02) for _ in range(10)] == ["block"] * 10
