"""The worst case over the attacks that were run on one cell."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import show
from benchlint.core.spelling import skeleton
from benchlint.gate.evidence import SIZE, Measurement, Samples
from benchlint.spec.protocol import Protocol
from benchlint.spec.scores import ACC_ROBUST, BRIER, ECE
from benchlint.spec.shifts import Shift


def worst_case(
    protocol: Protocol, shift: Shift, by_attack: Mapping[str | None, Measurement]
) -> Measurement:
    """Combine the attacks, each of which is under its `skeleton`.

    Under None are rows of a file with no column `attack`, which stand for the whole ensemble.
    """
    run = {name: each for name, each in by_attack.items() if ACC_ROBUST.name in each.values}
    scored = [each for each in run.values() if not each.samples]
    if sampled := [each.samples for each in run.values() if each.samples]:
        scored.append(_survivors(protocol, shift, sampled))
    worst = _lowest(scored) if scored else Measurement()
    for metric in ECE.name, BRIER.name:
        _add_highest(worst, metric, list(by_attack.values()))
    if run and None not in run:
        worst.missing_attacks = _missing(shift, set(filter(None, run)))
    return worst


def _missing(shift: Shift, run: set[str]) -> tuple[str, ...]:
    """Return the spec's attacks that are not among those that were `run`."""
    if shift.methods and not shift.ensemble:
        [lone] = shift.methods
        # Either side may add details, as `PGD-20` does to `pgd`. But `pgd` is no `apgd`.
        ours = skeleton(lone)
        was_run = any(ours in theirs or ours.startswith(theirs) for theirs in run)
        return () if was_run or not run or skeleton(shift.name) in run else (lone,)
    return tuple(name for name in shift.ensemble if skeleton(name) not in run)


def _lowest(scored: Sequence[Measurement]) -> Measurement:
    """Take the lowest score and the fewest samples. If one is NaN, the lowest is only a bound."""
    lowest = min(scored, key=lambda each: each.best_possible)
    worst = replace(lowest, values=dict(lowest.values), calibrations={})
    worst.partly_attacked = sum(each.partly_attacked for each in scored)
    if any(each.acc_robust is None for each in scored):
        worst.values[ACC_ROBUST.name], worst.at_best = None, lowest.best_possible
    if sizes := [each.size for each in scored if each.size]:
        worst.values[SIZE] = Fraction(min(sizes))
    return worst


def _add_highest(worst: Measurement, metric: str, attacks: Sequence[Measurement]) -> None:
    """Take the attacks' highest value of a metric, or NaN if only some of them have it."""
    values = [value for each in attacks if (value := each.values.get(metric)) is not None]
    if len(values) == len(attacks):
        highest = attacks[values.index(max(values))]
        worst.values[metric] = max(values)
        worst.brier_basis = highest.brier_basis
        if metric in highest.calibrations:
            worst.calibrations[metric] = highest.calibrations[metric]
    elif any(metric in each.values for each in attacks):
        worst.values[metric] = None


def _survivors(protocol: Protocol, shift: Shift, attacks: Sequence[Samples]) -> Measurement:
    """Take each sample's worst outcome. An attack may leave out those that another has broken."""
    if len(attacks) == 1:
        return Measurement.of(attacks[0], protocol.bins)
    all_ids = [each.ids for each in attacks if each.ids is not None]
    if len(all_ids) < len(attacks):
        raise BenchlintError(
            f"the attacks of {show(shift.name)} have samples with no `sample_id`, "
            "so it is not known which survive them all",
            "give each sample an id, or name that column with `--column sample_id=HEADING`",
        )
    ids = np.unique(np.concatenate(all_ids))
    outcomes, times = np.full(len(ids), np.nan), np.zeros(len(ids), int)
    weights = np.ones(len(ids)) if any(each.weights is not None for each in attacks) else None
    for each, own_ids in zip(attacks, all_ids, strict=True):
        rows = np.searchsorted(ids, own_ids)
        outcomes[rows] = np.fmin(outcomes[rows], each.outcomes)
        times[rows] += ~np.isnan(each.outcomes)
        if weights is not None and each.weights is not None:
            weights[rows] = each.weights
    could_be_worse = outcomes > 0 if protocol.score.is_right_or_wrong else ~np.isnan(outcomes)
    measurement = Measurement.of(Samples(ids, outcomes, weights), protocol.bins)
    measurement.partly_attacked = int((could_be_worse & (times < len(attacks))).sum())
    return measurement
