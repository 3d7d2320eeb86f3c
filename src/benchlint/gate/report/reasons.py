"""Why a cell or a model got its verdict."""

from collections import Counter

from benchlint.core.phrases import count
from benchlint.core.values import grouped
from benchlint.gate.decision import Cell, Check, ModelDecision
from benchlint.gate.gaps import NO_CELLS
from benchlint.gate.report.table import Text
from benchlint.gate.report.wording import Terms, severity_text, with_run

_MOST_MEANS = 2


def cell_status(cell: Cell) -> Text:
    if cell.verdict == "block" and cell.effect == "pass":
        return Text("past limit", "warn")
    if cell.effect == "pass" and cell.has_failed:
        return Text("warn", "warn")
    return Text(cell.effect, cell.effect)


def check_status(check: Check) -> Text:
    word = "warn" if check.has_failed and not check.limit.blocks else check.verdict
    return Text(word, word)


def cell_reasons(cell: Cell, terms: Terms) -> list[str]:
    reasons = list(map(terms.breach, cell.failures))
    for point, check in cell.sweep_failures:
        epsilon = with_run(severity_text(point.severity), point.slot)
        reasons.append(f"{terms.breach(check)} at the smaller ε {epsilon}")
    if cell.has_regressed:
        reasons.append("significantly worse than the reference")
    reasons += map(str, cell.gaps)
    for check in cell.checks:
        if check.doubt and cell.counts_alone:
            reasons.append(f"{check.doubt} ({terms.demand(check.limit)})")
    return reasons


def model_reason(model: ModelDecision, terms: Terms) -> str:
    """Sum up a model in a few clauses, with what blocks it first."""
    if not model.cells:
        return NO_CELLS.cause
    parts = _failed_means(model, terms)
    blocking_first = sorted(model.all_cells, key=lambda cell: cell.effect != "block")
    causes = grouped((cause, cell) for cell in blocking_first for cause in _causes(cell))
    parts += (cause.replace("{cells}", _which(cells, model)) for cause, cells in causes.items())
    doubts = Counter(mean.check.doubt for mean in model.means if mean.check.doubt)
    parts += (f"{gap} for {count(times, 'mean')}" for gap, times in doubts.items())
    warned = sum(cell.has_failed and not cell.can_block for cell in model.cells)
    limits = "every limit that blocks" if warned else "every limit"
    where = "on average over" if model.means else "in"
    parts = parts or [f"{limits} is met {where} {count(len(model.cells), 'cell')}"]
    if warned:
        parts.append(f"{count(warned, 'cell')} only warned")
    return "; ".join(parts)


def _failed_means(model: ModelDecision, terms: Terms) -> list[str]:
    failed = [mean for mean in model.means if mean.check.verdict == "block"]
    parts = [
        f"mean {terms.breach(mean.check)}" + (f" in {mean.shift}" if mean.shift else "")
        for mean in failed[:_MOST_MEANS]
    ]
    if more := failed[_MOST_MEANS:]:
        parts.append(f"{count(len(more), 'more mean')} failed")
    return parts


def _causes(cell: Cell) -> list[str]:
    """Return clauses in which `{cells}` stands for the cells that share them."""
    causes = []
    if cell.effect == "block":
        if cell.has_regressed:
            causes.append("significantly worse than the reference on {cells}")
        if cell.failures or not cell.has_regressed:
            causes.append("{cells} failed a limit")
    names = dict.fromkeys(gap.cause for gap in cell.gaps_that_count)
    return causes + [name + " for {cells}" for name in names]


def _which(cells: list[Cell], model: ModelDecision) -> str:
    shifted = sum(not cell.is_clean for cell in cells)
    parts = ["the baseline"] if shifted < len(cells) else []
    if shifted:
        parts.append(f"{shifted:,} of {count(len(model.cells), 'cell')}")
    return " and ".join(parts)
