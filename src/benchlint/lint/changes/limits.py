"""Limits that got looser, by any route."""

from collections import Counter
from collections.abc import Hashable, Iterator

from benchlint.core.phrases import count, plain, show
from benchlint.core.values import grouped
from benchlint.lint.changes.change import Change
from benchlint.lint.changes.matching import Matching
from benchlint.spec.protocol import Cell, Limit, Protocol
from benchlint.spec.scores import REGRESSION, Metric, Score
from benchlint.spec.shifts import NATURAL
from benchlint.spec.strengths import strength_text

_RULE = "CHANGE.LIMIT"
_THRESHOLDS = "thresholds"
_STRICTEST_FIRST = ("worst", "shift_mean", "mean")


def limit_changes(matching: Matching) -> Iterator[Change]:
    old, new = matching.old, matching.new
    # Each cause is one finding, however many cells it reaches.
    causes = grouped(
        (cause, now)
        for before, now in matching.cells
        for cause in dict.fromkeys(_loosenings(before, now, new))
    )
    for cause, cells in causes.items():
        reach = _name_of(cells[0]) if len(cells) == 1 else count(len(cells), "cell")
        yield cause._replace(message=f"{cause.message}, for {reach}")
    if old.decide_by == "interval" and new.decide_by != "interval":
        yield Change.of_value(_RULE, (_THRESHOLDS, "decide_by"), old.decide_by, new.decide_by)
    if old.has_readable_score and not _is_as_strict(old.score, new.score):
        message = f"the score is {_described(new.score)}, but was {_described(old.score)}"
        yield Change(_RULE, ("metrics", "score"), message)
    if {old.aggregate, new.aggregate} <= set(_STRICTEST_FIRST):
        if _STRICTEST_FIRST.index(new.aggregate) > _STRICTEST_FIRST.index(old.aggregate):
            yield Change.of_value(_RULE, (_THRESHOLDS, "aggregate"), old.aggregate, new.aggregate)
        elif new.aggregate != "worst":
            reported = {cause.path for cause in causes}
            diluted = dict.fromkeys(_diluted_means(matching))
            yield from (change for change in diluted if change.path not in reported)


def _loosenings(before: Cell, now: Cell, protocol: Protocol) -> Iterator[Change]:
    overrides = protocol.overrides_for(now.shift, now.strength)
    limits = {limit.metric: limit for limit in now.limits}
    for old in before.limits:
        new, key, was = limits.pop(old.metric, None), old.metric.limit_key, _bound(old)
        if not 0 <= old.bound <= 1:
            continue
        # If an override set this limit and none does now, mark the overrides.
        lost_override = len(old.path) > 2 and (not new or len(new.path) == 2)
        lost_at = overrides[-1].path if overrides else (_THRESHOLDS, "overrides")
        if not new:
            path = lost_at if lost_override else old.path
            yield Change(_RULE, path, f"`{key}` is gone, but was {was}")
        elif not old.is_met_by(new.bound) and (old.blocks or not new.blocks):
            path = lost_at if lost_override else new.path
            yield Change(_RULE, path, f"`{key}` is {_bound(new)}, but was {was}")
        if new and old.blocks and not new.blocks:
            warning = next(each for each in reversed(overrides) if "action" in each.written)
            yield Change.of_value(_RULE, (*warning.path, "action"), "block", "warn")
    if (allowance := limits.get(REGRESSION)) and allowance.bound:
        message = f"a fall of {_bound(allowance)} is allowed, where any significant one blocked"
        yield Change("CHANGE.REGRESSION_ALLOWED", allowance.path, message)


def _diluted_means(matching: Matching) -> Iterator[Change]:
    """Report cells that join an old mean, where good results can hide the others' bad ones."""
    old, new = matching.old, matching.new
    earlier = {(now.shift, now.strength): before for before, now in matching.cells}
    kept_shifts = {shift for shift, _ in earlier}
    has_more_splits = old.splits and set(new.splits) - set(old.splits)
    # Each mean of the new protocol → its cells, each with the old mean that it was in.
    means: dict[Hashable, list[tuple[Cell, Limit, Hashable]]] = {}
    for cell in new.cells:
        before = earlier.get((cell.shift, cell.strength))
        was_in = _blocking_means(old, before) if before else {}
        for limit in cell.limits:
            members = means.setdefault((new.mean_over(cell.shift, limit), limit), [])
            members.append((cell, limit, was_in.get(limit.metric)))
    for members in means.values():
        if not (sizes := Counter(mean for _, _, mean in members if mean)):
            continue
        [(largest, size)] = sizes.most_common(1)
        message = f"this joins a mean that was over {count(size, 'cell')}, and can make up for them"
        for cell, limit, mean in members:
            if mean == largest or not limit.blocks:
                if cell.shift.kind == "axis" and has_more_splits:
                    yield Change(_RULE, (NATURAL, "splits"), message)
            elif (cell.shift, cell.strength) in earlier:
                yield Change(_RULE, limit.path, message)
            elif cell.shift in kept_shifts:
                yield Change(_RULE, cell.shift.strengths_path, message)
            else:
                yield Change(_RULE, cell.shift.path, message)


def _blocking_means(protocol: Protocol, cell: Cell) -> dict[Metric, Hashable]:
    """Each metric on which a cell can block → the mean that it is part of."""
    limits = (limit for limit in cell.limits if limit.blocks)
    return {limit.metric: (protocol.mean_over(cell.shift, limit), limit) for limit in limits}


def _is_as_strict(old: Score, new: Score) -> bool:
    """Whether it is the same score, with the same best value and a range that is no wider."""
    if (old.name.casefold(), old.higher_is_better) != (new.name.casefold(), new.higher_is_better):
        return False
    has_same_best = new.best_and_worst[0] == old.best_and_worst[0]
    return has_same_best and old.low <= new.low and new.high <= old.high


def _described(score: Score) -> str:
    best, worst = score.best_and_worst
    return f"{show(score.name)} (from {plain(worst)} at worst to {plain(best)} at best)"


def _bound(limit: Limit) -> str:
    return plain(float(limit.bound))


def _name_of(cell: Cell) -> str:
    strength = "" if cell.severity is None else f" at {strength_text(cell.severity)}"
    return show(cell.shift.name) + strength
