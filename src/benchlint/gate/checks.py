"""Applies a limit to a cell, or to the mean of several."""

from collections.abc import Iterator

from benchlint.core.values import grouped
from benchlint.gate.decision import Cell, Check, Mean
from benchlint.gate.gaps import NO_INTERVAL, STRADDLES
from benchlint.gate.statistics.statistic import Statistic, averaged
from benchlint.spec.protocol import Limit, Protocol


def checks_of(cell: Cell, by_interval: bool) -> list[Check]:
    return [_check(limit, cell.statistic(limit.metric), by_interval) for limit in cell.limits]


def means_of(cells: list[Cell], protocol: Protocol) -> Iterator[Mean]:
    groups = grouped(
        ((protocol.mean_over(cell.shift, limit), limit), cell)
        for cell in cells
        for limit in cell.limits
    )
    for (shift, limit), group in groups.items():
        mean = averaged([cell.statistic(limit.metric) for cell in group])
        yield Mean(shift, group, _check(limit, mean, protocol.decide_by == "interval"))


def _check(limit: Limit, statistic: Statistic, by_interval: bool) -> Check:
    has_failed = statistic.at_best is not None and not limit.is_met_by(statistic.at_best)
    bound = float(limit.bound)
    ends_met = {limit.metric.is_as_good(end, bound) for end in statistic.interval or ()}
    doubt = None
    if by_interval and statistic.value is not None:
        if not statistic.interval:
            doubt = NO_INTERVAL
        elif ends_met != {not has_failed} and limit.blocks:
            doubt, has_failed = STRADDLES, False
    return Check(limit, statistic, len(ends_met) == 2, has_failed, doubt)
