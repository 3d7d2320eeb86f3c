"""From evidence and a protocol to a decision."""

from collections.abc import Callable

from benchlint.gate.cells import cells_owed
from benchlint.gate.checks import checks_of, means_of
from benchlint.gate.curves import curves_of
from benchlint.gate.decision import Cell, Check, Decision, ModelDecision, SpecInfo, worst_of
from benchlint.gate.evidence import Evidence
from benchlint.gate.gaps import NO_CELLS, add_gaps
from benchlint.gate.statistics.corrections import correct
from benchlint.gate.statistics.estimator import Estimator
from benchlint.gate.values import add_values
from benchlint.spec.protocol import Protocol
from benchlint.spec.scores import REGRESSION


def decide(
    protocol: Protocol, evidence: Evidence, spec: SpecInfo, announce: Callable[[str], None]
) -> Decision:
    by_model = [cells_owed(protocol, evidence, model) for model in evidence.models]
    cells = [cell for own in by_model for cell in own]
    estimator = Estimator(protocol)
    for done, cell in enumerate(cells):
        announce(f"Working out intervals for cell {done + 1:,} of {len(cells):,}")
        for each in cell, *cell.sweep:
            add_values(each, estimator)
    estimator.finish()
    # The two kinds of test answer different questions, so each is corrected on its own.
    correct([cell.drop_rel for cell in cells], protocol.correction)
    correct([cell.regression for cell in cells], protocol.correction)
    models = [
        _judge_model(model.name, own, protocol)
        for model, own in zip(evidence.models, by_model, strict=True)
    ]
    return Decision(worst_of(model.verdict for model in models), models, protocol, evidence, spec)


def _judge_model(name: str | None, all_cells: list[Cell], protocol: Protocol) -> ModelDecision:
    cells = [cell for cell in all_cells if not cell.is_clean]
    add_gaps(all_cells, protocol)
    gaps = [] if cells else [NO_CELLS]
    for cell in all_cells:
        _judge_cell(cell, protocol)
        gaps += cell.gaps_that_count
    means = [] if protocol.aggregate == "worst" else list(means_of(cells, protocol))
    gaps += [mean.check.doubt for mean in means if mean.check.doubt]
    verdict = worst_of([cell.effect for cell in all_cells] + [mean.check.verdict for mean in means])
    scores = {cell.clean.acc_robust for cell in cells if cell.clean}
    clean_score = scores.pop() if len(scores) == 1 else None
    clean_cells = [cell for cell in all_cells if cell.is_clean]
    curves = curves_of(cells)
    return ModelDecision(name, verdict, clean_score, cells, clean_cells, means, curves, gaps)


def _judge_cell(cell: Cell, protocol: Protocol) -> None:
    cell.checks = checks_of(cell, protocol.decide_by == "interval")
    for point in cell.sweep:
        point.checks = checks_of(point, by_interval=False)
        cell.sweep_failures += [(point, each) for each in point.failures if _is_worse(each, cell)]
    if cell.is_worse and (test := cell.regression.test) and not cell.limit_on(REGRESSION):
        cell.has_regressed = test.p_adjusted < protocol.alpha
    # No mean covers these two, so they block under any aggregate.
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
