"""Applies the limits to a model's cells and their means, and reaches its verdict."""

from benchlint.core.values import grouped
from benchlint.gate.curves import curves_of
from benchlint.gate.decision import Cell, Check, Mean, ModelDecision, worst_of
from benchlint.gate.gaps import NO_CELLS, NO_INTERVAL, STRADDLES, add_gaps
from benchlint.gate.statistics.statistic import Statistic, averaged
from benchlint.spec.protocol import Limit, Protocol
from benchlint.spec.scores import REGRESSION


def judge_model(name: str | None, all_cells: list[Cell], protocol: Protocol) -> ModelDecision:
    cells = [cell for cell in all_cells if not cell.is_clean]
    add_gaps(all_cells, protocol)
    gaps = [] if cells else [NO_CELLS]
    for cell in all_cells:
        _judge_cell(cell, protocol)
        gaps += cell.gaps_that_count
    means = [] if protocol.aggregate == "worst" else _means(cells, protocol)
    gaps += [mean.check.doubt for mean in means if mean.check.doubt]
    verdict = worst_of([cell.effect for cell in all_cells] + [mean.check.verdict for mean in means])
    scores = {cell.clean.acc_robust for cell in cells if cell.clean}
    clean_score = scores.pop() if len(scores) == 1 else None
    clean_cells = [cell for cell in all_cells if cell.is_clean]
    curves = curves_of(cells)
    return ModelDecision(name, verdict, clean_score, cells, clean_cells, means, curves, gaps)


def _judge_cell(cell: Cell, protocol: Protocol) -> None:
    cell.checks = _checks(cell, protocol.decide_by)
    for point in cell.sweep:
        point.checks = _checks(point, "estimate")
        cell.sweep_failures += [(point, each) for each in point.failures if _is_worse(each, cell)]
    if cell.is_worse and (test := cell.regression.test) and not cell.limit_on(REGRESSION):
        cell.has_regressed = test.p_adjusted < protocol.alpha
    # A regression and a failure in the sweep are in no mean, so they block under any aggregate.
    if cell.can_block and (cell.has_regressed or cell.sweep_failures):
        cell.effect = "block"
    else:
        cell.effect = "undecided" if cell.gaps else "pass"
    cell.verdict = worst_of([cell.effect, *(check.verdict for check in cell.checks)])
    cell.counts_alone = protocol.aggregate == "worst" or cell.is_clean
    if cell.counts_alone:
        cell.effect = cell.verdict


def _is_worse(failure: Check, gated: Cell) -> bool:
    """Whether a smaller ε does worse than the gated ε on a limit that it breaks."""
    metric = failure.limit.metric
    smaller, own = failure.statistic.at_best, gated.statistic(metric).value
    return smaller is None or own is None or not metric.is_as_good(smaller, own)


def _means(cells: list[Cell], protocol: Protocol) -> list[Mean]:
    keyed = (
        ((protocol.mean_over(cell.shift, limit), limit), cell)
        for cell in cells
        for limit in cell.limits
    )
    means = []
    for (shift, limit), group in grouped(keyed).items():
        mean = averaged([cell.statistic(limit.metric) for cell in group])
        means.append(Mean(shift, group, _check(limit, mean, protocol.decide_by)))
    return means


def _checks(cell: Cell, decide_by: str) -> list[Check]:
    return [_check(limit, cell.statistic(limit.metric), decide_by) for limit in cell.limits]


def _check(limit: Limit, statistic: Statistic, decide_by: str) -> Check:
    has_failed = statistic.at_best is not None and not limit.is_met_by(statistic.at_best)
    bound = float(limit.bound)
    ends_met = {limit.metric.is_as_good(end, bound) for end in statistic.interval or ()}
    doubt = None
    if decide_by == "interval" and statistic.value is not None:
        if not statistic.interval:
            doubt = NO_INTERVAL
        elif ends_met != {not has_failed} and limit.blocks:
            doubt, has_failed = STRADDLES, False
    return Check(limit, statistic, len(ends_met) == 2, has_failed, doubt)
