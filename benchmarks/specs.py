"""Varied specs of about 1.5 KB that pass the chapter's six rules."""

import random
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchlint.document.writer import as_yaml

_CORRUPTIONS = ("fog", "blur", "snow", "reverb", "clipping", "jpeg", "dropout", "tempo", "glare")
_BUCKETS = {
    "device": ("phone", "tablet", "laptop", "watch"),
    "region": ("eu", "apac", "latam", "mena"),
    "season": ("spring", "summer", "autumn", "winter"),
}


def _shift(chance: random.Random, name: str) -> dict[str, Any]:
    levels = sorted(chance.sample(range(1, 40), chance.randint(2, 5)))
    if name == "snr_drop":
        declared = {"noise": "gaussian", "seed": chance.randrange(9999), "position": "after_norm"}
        return {"name": name, "severity": levels, "unit": "dB", **declared}
    if name == "time_jitter":
        return {"name": name, "ms": levels, "policy": "shuffle-window", "boundary": "reflect"}
    if name == "spec_notch":
        bands = [[level / 50, (2 * level + 1) / 100] for level in levels[:3]]
        return {"name": name, "bands": bands, "unit": "fraction", "mask": "zero"}
    return {"name": name, "severity": levels, "unit": chance.choice(("level", "px", "%", "Hz"))}


def spec(chance: random.Random, shifts: int = 0) -> dict[str, Any]:
    names = ["snr_drop", *chance.sample(("time_jitter", "spec_notch", *_CORRUPTIONS), 3)]
    names += (f"{chance.choice(_CORRUPTIONS)}_{at}" for at in range(shifts - len(names)))
    axes = chance.sample(sorted(_BUCKETS), chance.randint(1, 2))
    coverage = {
        axis: {bucket: chance.randrange(500, 9000) for bucket in chance.sample(_BUCKETS[axis], 2)}
        for axis in axes
    }
    epsilon, drop = chance.randrange(4, 300) / 1000, chance.randrange(5, 30) / 100
    robustness = {
        "shift_tests": [_shift(chance, name) for name in names],
        "natural_shifts": {"axes": axes, "splits": ["val", "test"], "coverage": coverage},
        "adversarial": {
            "enabled": True,
            "threat_model": chance.choice(("whitebox", "transfer")),
            "norm": chance.choice(("Linf", "L2", "L1")),
            "epsilon": epsilon,
            "epsilons": [0, epsilon / 2, epsilon],
            "steps": chance.randrange(10, 500),
            "restarts": chance.randrange(10),
            "targeted": chance.random() < 0.5,
        },
        "metrics": {
            "primary": ["Δ_rel", "acc_robust", "auc_robust"],
            "curves": ["acc-vs-ε", "acc-vs-SNR"],
        },
        "thresholds": {
            "drop_rel_max": drop,
            "acc_robust_min": chance.randrange(500, 950) / 1000,
            "ece_max_under_shift": chance.randrange(20, 99) / 1000,
        },
        "reporting": {
            "table_axes": ["shift", "severity", "metric"],
            "include_ci": True,
            "significance": {"method": "bootstrap", "B": 10000, "alpha": 0.05, "correction": "BH"},
        },
    }
    if chance.random() < 0.7:
        alert = f"Δ_rel>{drop} for {chance.randrange(5, 300)}m"
        robustness["online_consistency"] = {
            "shadow_mode": True,
            "window": f"{chance.randrange(1, 30)}d",
            "drift_monitors": ["drift_kl", "psi"],
            "alert_rules": [{"name": "drop", "rule": alert, "severity": "high"}],
        }
    metrology: dict[str, Any] = {"units": "SI", "check_dim": True}
    if chance.random() < 0.5:
        latency = {"p50": chance.randrange(1, 20), "p99": f"{chance.randrange(20, 900) / 1000} s"}
        metrology["performance"] = {"QPS": chance.randrange(10, 9000), "latency_ms": latency}
    if chance.random() < 0.2:
        formula = "T_arr = ( ∫ ( n_eff / c_ref ) d ell )"
        path = {"path": "gamma(ell)", "measure": "d ell", "formula": formula}
        metrology["path_quantities"] = [{"name": "T_arr", "delta_form": "general", **path}]
    return {"robustness": robustness, "metrology": metrology}


def text(chance: random.Random, shifts: int = 0) -> str:
    return as_yaml(spec(chance, shifts))


def with_tight_colons(clean: str) -> str:
    return re.sub(r"\{[^{}]*\}", lambda flow: flow[0].replace(": ", ":"), clean)


def with_findings(clean: str) -> str:
    for old, new in (
        ("threat_model: ", "threat_model: x"),
        ("acc_robust_min: 0.", "acc_robust_min: "),
        ("alpha: 0.05", "alpha: 0.95"),
        ("include_ci", "include_cl"),
        ("units: SI", "units: si"),
        ("unit: dB", "unit: db"),
        ("[val, test]", "[train, tset]"),
        ("restarts: ", "restarts: x"),
    ):
        clean = clean.replace(old, new)
    return clean


def write(folder: Path, texts: list[str], change: Callable[[str], str] = str) -> list[str]:
    folder.mkdir(exist_ok=True)
    names = [f"{folder.name}/{index:05}.yaml" for index in range(len(texts))]
    for name, each in zip(names, texts, strict=True):
        (folder.parent / name).write_text(change(each), "utf-8")
    return names
