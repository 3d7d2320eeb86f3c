"""Writes `results.csv`: synthetic numbers, drawn at random. No model produced them."""

import random
from pathlib import Path

SAMPLES = 2_000
TRUE_ACCURACY = {
    "clean": {"": 0.95},
    "snr_drop": {"3": 0.94, "6": 0.92, "9": 0.865, "12": 0.82},
    "spec_notch": {"0.1-0.3": 0.90, "0.3-0.5": 0.92, "0.6-0.7": 0.94},
    "device": {"phone": 0.94, "tablet": 0.91},
    "adversarial": {"1/255": 0.91, "2/255": 0.86, "4/255": 0.76, "8/255": 0.55},
}

generator = random.Random(12)
lines = ["Synthetic results: drawn at random by synthesise.py", "shift,severity,accuracy,ece,n"]
for shift, cells in TRUE_ACCURACY.items():
    for severity, chance in cells.items():
        accuracy = sum(generator.random() < chance for _ in range(SAMPLES)) / SAMPLES
        ece = 0.012 + 0.25 * (0.95 - chance) + generator.uniform(0, 0.005)
        lines.append(f"{shift},{severity},{accuracy},{ece:.4f},{SAMPLES}")
Path(__file__).with_name("results.csv").write_text("\n".join(lines) + "\n")
