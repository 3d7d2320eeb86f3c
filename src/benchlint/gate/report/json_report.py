"""The decision as plain data, which is what `--format json` prints."""

from fractions import Fraction
from typing import Any

from benchlint import __version__
from benchlint.gate.decision import (
    CELL_METRICS,
    Cell,
    Check,
    Curve,
    Decision,
    Mean,
    ModelDecision,
    by_shift,
    mean_value,
)
from benchlint.gate.report.notes import method_notes, reading_notes
from benchlint.gate.report.wording import Terms, severity_text
from benchlint.gate.statistics.statistic import Fall, Statistic
from benchlint.reporters.encoding import as_json
from benchlint.spec.protocol import action_of, bounds_by_key
from benchlint.spec.scores import ACC_ROBUST, AUC_ROBUST, REGRESSION

Json = dict[str, Any]


def render(decision: Decision) -> str:
    return as_json(to_dict(decision))


def to_dict(decision: Decision) -> Json:
    protocol, evidence, spec = decision.protocol, decision.evidence, decision.spec
    score, terms = protocol.score, Terms(protocol.score)
    return {
        "version": 1,
        "verdict": decision.verdict,
        "worse": [_worse(model, cell) for model, cell in decision.worse_cells()],
        "help": [{"cause": cause, "help": help} for cause, help in decision.help_by_cause.items()],
        "benchlint": __version__,
        "spec": {"file": spec.name, "sha256": spec.sha256, "task": spec.task},
        "score": {
            "name": score.name,
            "higher_is_better": score.higher_is_better,
            "range": [score.low, score.high],
        },
        "aggregate": protocol.aggregate,
        "decide_by": protocol.decide_by,
        "significance": {
            "B": protocol.resamples,
            "alpha": protocol.alpha,
            "seed": protocol.seed,
            "correction": protocol.correction,
        },
        "reference": evidence.reference and {"model": evidence.reference.name},
        "models": [_model(model, terms) for model in decision.models],
        "inputs": [
            {"file": name, "sha256": sha256, "how_read": how_read, "unread_columns": list(unread)}
            for name, sha256, how_read, unread in evidence.inputs
        ],
        "scales": [
            {"file": file, "metric": metric, "scale": "percent" if sign else "fraction"}
            for file, metric, sign in dict.fromkeys(evidence.scales)
        ],
        "undeclared": _ungated(decision, is_undeclared=True),
        "not_gated": _ungated(decision, is_undeclared=False),
        "notes": [*reading_notes(decision), *method_notes(decision)],
    }


def _worse(model: ModelDecision, cell: Cell) -> Json:
    change = _change(cell.regression)
    return {"model": model.name, **_address(cell), "verdict": cell.verdict, **change}


def _ungated(decision: Decision, is_undeclared: bool) -> list[Json]:
    return [
        {"file": each.file, "what": each.what, "place": each.place, "rows": each.rows}
        for each in decision.evidence.ungated
        if each.is_undeclared == is_undeclared
    ]


def _model(model: ModelDecision, terms: Terms) -> Json:
    return {
        "model": model.name,
        "verdict": model.verdict,
        "baseline": _float(model.clean_score),
        "mean": _means(model.cells),
        "shift_means": [
            {"shift": name, **_means(own)} for name, own in by_shift(model.cells).items()
        ],
        "means": list(map(_mean, model.means)),
        "failed_means": [_mean(mean) for mean in model.means if mean.check.has_failed],
        "baselines": [_cell(cell, terms) for cell in model.clean_cells],
        "cells": [_cell(cell, terms) for cell in model.cells],
        "curves": [_curve(curve, terms) for curve in model.curves],
    }


def _means(cells: list[Cell]) -> Json:
    return {metric.name: _float(mean_value(cells, metric)) for metric in CELL_METRICS}


def _mean(mean: Mean) -> Json:
    return {"shift": mean.shift, **_check(mean.check), "verdict": mean.check.verdict}


def _check(check: Check) -> Json:
    return {
        "metric": check.limit.metric.name,
        "value": _float(check.statistic.value),
        "ci": _ends(check.statistic),
        "limit": float(check.limit.bound),
        "action": action_of([check.limit]),
    }


def _cell(cell: Cell, terms: Terms) -> Json:
    failed = [check.limit.metric.name for check in cell.checks_with_sweep if check.has_failed]
    if cell.has_regressed:
        failed.append(REGRESSION.name)
    with_ci = [cell.acc_robust, cell.drop_rel]
    with_ci += (each for each in (cell.brier, cell.ece) if each.interval)
    return {
        **_address(cell),
        "verdict": cell.verdict,
        "score": _score(cell.acc_robust.value, terms),
        **{each.metric.name: _float(each.value) for each in cell.statistics},
        "ci": {each.metric.name: _ends(each) for each in with_ci},
        **_test(cell.drop_rel),
        "n": cell.measurement.size,
        "baseline": _float(cell.drop_rel.before),
        "reference": cell.reference and _reference(cell.regression, terms),
        "limits": bounds_by_key(cell.limits),
        "action": action_of(cell.limits),
        "failed": list(dict.fromkeys(failed)),
        "failed_in_sweep": [
            {**_address(point), **_check(check)} for point, check in cell.sweep_failures
        ],
        "straddles": [check.limit.metric.name for check in cell.checks if check.straddles],
        "missing": list(dict.fromkeys(map(str, cell.gaps + cell.doubts))),
    }


def _address(cell: Cell) -> Json:
    shift, _, split, seed = cell.slot
    return {"shift": shift, "severity": _severity(cell), "split": split, "seed": seed}


def _reference(fall: Fall, terms: Terms) -> Json:
    return {**_scores(fall.before, terms), **_change(fall), **_test(fall), "n": fall.size_before}


def _change(fall: Fall) -> Json:
    return {
        "change": None if fall.value is None else float(-fall.value),
        # Subtracting from 0 never gives -0.0, as negating would.
        "ci": fall.interval and [0 - fall.interval[1], 0 - fall.interval[0]],
    }


def _test(fall: Fall) -> Json:
    return {key: fall.test and getattr(fall.test, key) for key in ("p", "p_adjusted", "pairing")}


def _curve(curve: Curve, terms: Terms) -> Json:
    slot = curve.points[0].slot
    return {
        "shift": slot.shift,
        "split": slot.split,
        "seed": slot.seed,
        AUC_ROBUST.name: _float(curve.area.value),
        "ci": _ends(curve.area),
        "points": [
            {
                "severity": _severity(point),
                **_scores(point.acc_robust.value, terms),
                "ci": _ends(point.acc_robust),
                "n": point.measurement.size,
            }
            for point in curve.points
        ],
    }


def _severity(cell: Cell) -> Any:
    return severity_text(cell.severity) if isinstance(cell.severity, list) else cell.severity


def _scores(acc_robust: Fraction | None, terms: Terms) -> Json:
    return {ACC_ROBUST.name: _float(acc_robust), "score": _score(acc_robust, terms)}


def _score(acc_robust: Fraction | None, terms: Terms) -> float | None:
    return None if acc_robust is None else float(terms.value(ACC_ROBUST, acc_robust))


def _float(value: Fraction | None) -> float | None:
    return None if value is None else float(value)


def _ends(statistic: Statistic) -> list[float] | None:
    return list(statistic.interval) if statistic.interval else None
