"""What a column `weight` changes, and what it leaves alone."""

import pytest
from gate.rows import ONE_CELL, first_cell, per_sample

CORRECT = [1] * 36 + [0] * 4


@pytest.mark.parametrize(
    ("weights", "is_same"), [([1] * 40, True), ([2.5] * 40, True), ([1] * 39 + [1.001], False)]
)
def test_even_weights_change_no_interval(gate, weights, is_same):
    plain, weighted = (
        first_cell(gate(results, "--baseline=0.9", shift_tests=ONE_CELL))["ci"]["acc_robust"]
        for results in (
            per_sample({"fog,1": [CORRECT]}, "correct"),
            per_sample({"fog,1": [CORRECT, weights]}, "correct,weight"),
        )
    )
    assert (weighted == pytest.approx(plain, abs=0.001)) == is_same


@pytest.mark.parametrize(("weight", "verdict"), [(1, "pass"), (4, "block")])
def test_a_weight_counts_towards_calibration_as_repeated_rows_do(gate, weight, verdict):
    def judged(columns, names):
        results = per_sample({"fog,1": columns}, names)
        limits = {"drop_rel_max": 0.5, "acc_robust_min": 0.5, "ece_max_under_shift": 0.05}
        return first_cell(gate(results, "--baseline=0.9", shift_tests=ONE_CELL, limits=limits))

    repeats = [1] * 90 + [0] * 10 * weight
    repeated = judged([repeats, [0.9] * len(repeats)], "correct,confidence")
    columns = [[1] * 90 + [0] * 10, [0.9] * 100, [1] * 90 + [weight] * 10]
    weighted = judged(columns, "correct,confidence,weight")
    assert (weighted["verdict"], repeated["verdict"]) == (verdict, verdict)
    for metric in "ece", "brier":
        low, high = weighted["ci"][metric]
        assert low <= weighted[metric] == pytest.approx(repeated[metric])
        assert high > weighted[metric]
