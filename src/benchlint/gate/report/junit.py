"""The decision as JUnit XML: a suite for each model, and a case for each cell and each mean."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from benchlint.core.phrases import printable
from benchlint.gate.decision import Cell, Decision, Gap, Mean, ModelDecision, Verdict
from benchlint.gate.gaps import NO_CELLS
from benchlint.gate.report.reasons import cell_reasons
from benchlint.gate.report.wording import Terms, cell_name, sizes
from benchlint.reporters.junit import as_xml, suite_of


class _Case(NamedTuple):
    name: str
    verdict: Verdict
    reasons: list[str]
    facts: list[str]
    gaps: list[Gap]


def render(decision: Decision) -> str:
    terms, root = Terms(decision.protocol.score), Element("testsuites", name="benchlint gate")
    for model in decision.models:
        name = printable(model.name or decision.spec.task or decision.spec.name)
        root.append(suite_of(name, [_element(case, name) for case in _cases(model, terms)]))
    return as_xml(root)


def _cases(model: ModelDecision, terms: Terms) -> Iterator[_Case]:
    if not model.cells:
        yield _Case("cells", "undecided", [NO_CELLS.cause], [], [NO_CELLS])
    for cell in sorted(model.all_cells, key=Cell.regression_rank, reverse=True):
        yield _of_cell(cell, terms)
    yield from (_of_mean(mean, terms) for mean in model.means)


def _of_cell(cell: Cell, terms: Terms) -> _Case:
    facts = [f"{terms.change_label}: {terms.change(cell.regression)}"] if cell.reference else []
    for statistic in cell.statistics:
        if statistic.value is not None:
            number = terms.estimate(statistic, cell.limit_on(statistic.metric))
            facts.append(f"{terms.label(statistic.metric)}: {number}")
    facts += f"n: {sizes([cell])}", f"limits: {terms.demands(cell.limits) or 'none'}"
    reasons = cell_reasons(cell, terms)
    return _Case(cell_name(cell), cell.effect, reasons, facts, cell.gaps_that_count)


def _of_mean(mean: Mean, terms: Terms) -> _Case:
    shift, cells, check = mean
    gaps = [check.doubt] if check.doubt else []
    if check.statistic.value is None:
        gaps += {gap.cause: gap for cell in cells for gap in cell.gaps}.values()
    reasons = [f"mean {terms.breach(check)}"] if check.has_failed else [gap.cause for gap in gaps]
    name = f"mean {terms.demand(check.limit)} over {shift or 'all shifts'}"
    facts = [f"mean: {terms.estimate(check.statistic, check.limit)}", f"n: {sizes(cells)}"]
    return _Case(name, check.verdict, reasons, facts, gaps)


def _element(case: _Case, suite: str) -> Element:
    """Make a test case. An undecided one fails too, so the report agrees with the exit code."""
    element = Element("testcase", name=printable(case.name), classname=suite)
    if case.verdict == "pass":
        detail = SubElement(element, "system-out")
    else:
        message = printable(", ".join(case.reasons))
        detail = SubElement(element, "failure", message=message, type=case.verdict)
    helps = dict.fromkeys(f"help: {gap.help}" for gap in case.gaps)
    detail.text = "\n".join(map(printable, (*case.reasons, *case.facts, *helps)))
    return element
