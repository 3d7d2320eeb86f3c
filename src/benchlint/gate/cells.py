"""The cells that a model owes, each with what was measured on it."""

from collections.abc import Hashable, Iterator
from fractions import Fraction

from benchlint.gate.decision import Cell
from benchlint.gate.evidence import Measurement, ModelEvidence, Slot
from benchlint.gate.metrics import relative_drop
from benchlint.gate.protocol import BASELINE, Protocol, Shift


def baseline_for(model: ModelEvidence, split: str | None) -> Measurement | None:
    found = model.measurements
    own = found.get(Slot(BASELINE, None, split)) or found.get(Slot(BASELINE, None, None))
    return model.given_baseline or own


def cells_of(protocol: Protocol, model: ModelEvidence) -> Iterator[Cell]:
    seen: dict[str, dict[Hashable, list[str | None]]] = {}
    for shift_name, strength, split in model.measurements:
        seen.setdefault(shift_name, {}).setdefault(strength, []).append(split)
    for shift in protocol.shifts.values():
        found = seen.get(shift.name, {})
        needs_splits = shift.is_natural and any(map(any, found.values()))
        strengths = shift.strengths or {
            key: model.measurements[Slot(shift.name, key, found[key][0])].written
            for key in sorted(found, key=str)
        }
        for strength, severity in (strengths or {None: None}).items():
            splits = {*found.get(strength, ()), *(protocol.splits if needs_splits else ())}
            for split in sorted(splits or {None}, key=lambda split: split or ""):
                yield _cell(protocol, model, shift, Slot(shift.name, strength, split), severity)


def _cell(
    protocol: Protocol, model: ModelEvidence, shift: Shift, slot: Slot, severity: object
) -> Cell:
    measurement, baseline = model.measurements.get(slot), baseline_for(model, slot.split)
    stated: dict[str, Fraction | None] = measurement.values if measurement else {}
    accuracy, clean = stated.get("accuracy"), baseline.accuracy if baseline else None
    values = {
        "acc_robust": accuracy,
        "drop_rel": None if accuracy is None or clean is None else relative_drop(clean, accuracy),
        "ece": stated.get("ece"),
        "brier": stated.get("brier"),
    }
    limits = protocol.limits_for(shift.name, slot.strength)
    needed = ["accuracy", *(limit.metric for limit in limits if limit.metric == "ece")]
    gaps = (
        [f"no {metric}" for metric in needed if metric not in stated] if stated else ["no result"]
    )
    gaps += [f"{metric} is NaN" for metric, value in stated.items() if value is None]
    gaps += ["no baseline"] * (clean is None)
    return Cell(
        shift, slot.strength, severity, slot.split, measurement, baseline, limits, values, gaps
    )
