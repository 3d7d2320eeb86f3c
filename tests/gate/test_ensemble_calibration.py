"""An ensemble's ECE and Brier may be those of different attacks, and each has its own interval."""

import pytest
from gate.rows import ATTACK, cells_of, per_sample, table
from support import write

CLEAN = {"clean,,": ([1] * 200, [0.9] * 200)}
# Nearly always right but unsure: an ECE of 0.35, and a Brier of 0.17.
UNSURE = {"adversarial,0.03,pgd": ([1] * 190 + [0] * 10, [0.6] * 200)}
# As unsure, and with good reason: an ECE of 0, and a Brier of 0.24.
CALIBRATED = {"adversarial,0.03,square": ([1] * 120 + [0] * 80, [0.6] * 200)}


def attacked(gate, cells, *files):
    results = per_sample(CLEAN | cells, "correct,confidence", "shift,severity,attack")
    return cells_of(gate(results, *files, adversarial=ATTACK | {"attack": ["pgd", "square"]}))[-1]


@pytest.mark.parametrize("both", [UNSURE | CALIBRATED, CALIBRATED | UNSURE])
def test_each_interval_is_of_the_attack_that_gave_the_value(gate, both):
    cell = attacked(gate, both)
    assert (cell["ece"], cell["brier"]) == (0.35, 0.24)
    assert cell["ci"]["ece"] == attacked(gate, UNSURE)["ci"]["ece"]
    assert cell["ci"]["brier"] == attacked(gate, CALIBRATED)["ci"]["brier"]


@pytest.mark.parametrize(
    ("ece", "brier", "with_interval"), [(0.1, 0.5, {"ece"}), (0.5, 0.1, {"brier"})]
)
def test_a_value_from_a_summary_row_has_no_interval(gate, ece, brier, with_interval):
    row = f"adversarial,0.03,square,0.9,{ece},{brier}"
    summary = write("square.csv", table(row, head="shift,severity,attack,accuracy,ece,brier"))
    assert attacked(gate, UNSURE, summary)["ci"].keys() & {"ece", "brier"} == with_interval
