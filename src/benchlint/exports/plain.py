"""The spec as plain data, with its numbers worked out and its cells listed."""

import math
from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from benchlint.core.phrases import plain
from benchlint.spec.protocol import Protocol, action_of, bounds_by_key
from benchlint.spec.shifts import Shift
from benchlint.spec.strengths import strength_text


class Cell(NamedTuple):
    """One shift at one strength: something to measure, and the limits that it must meet."""

    shift: str
    # A band is text, such as `0.3-0.5`. None for an axis whose buckets the spec does not list.
    severity: float | str | None
    # Keyed as under `thresholds`, with any override applied.
    limits: dict[str, float]
    # `block`, or `warn` if a failed limit does not stop the release.
    action: str
    # The samples that it owes, where the spec says.
    samples: int | None


def cells_of(protocol: Protocol) -> list[Cell]:
    return [
        Cell(
            shift.name,
            _worked_out(shift, strength, severity),
            bounds_by_key(limits),
            action_of(limits),
            shift.samples_at(strength),
        )
        for shift, strength, severity, limits in protocol.cells
    ]


def _worked_out(shift: Shift, key: Hashable, written: Any) -> Any:
    """Return a strength for a program: `"1 s"` is 1000 in a shift whose unit is `ms`."""
    if shift.kind == "shift" and isinstance(written, str) and isinstance(key, float):
        return key
    return strength_text(written) if isinstance(written, list) else written


def as_plain_data(protocol: Protocol, metrology: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "version": 1,
        "robustness": _as_json_can_hold(protocol.robustness),
        "metrology": _as_json_can_hold(metrology),
        "cells": [cell._asdict() for cell in cells_of(protocol)],
    }


def _as_json_can_hold(value: object) -> Any:
    """Turn an infinite end of a range into null, and a value with another tool's tag into text."""
    if isinstance(value, Mapping):
        return {key: _as_json_can_hold(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_as_json_can_hold, value))
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value if value is None or isinstance(value, str | int | float) else plain(value)
