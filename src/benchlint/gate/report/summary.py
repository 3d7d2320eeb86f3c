"""The opening of a report in words, which the text, Markdown and HTML forms share."""

from collections import Counter
from typing import NamedTuple

from benchlint.core.phrases import count
from benchlint.gate.decision import BEST_TO_WORST, Decision
from benchlint.gate.report.provenance import limits_title, reference_name
from benchlint.gate.report.reasons import model_reason
from benchlint.gate.report.result_tables import Tables
from benchlint.gate.report.table import Table, Text
from benchlint.gate.report.wording import Terms


class Summary(NamedTuple):
    headline: Text
    # Whole sentences. The first says why.
    lead: list[str]
    # The tables that explain the verdict.
    tables: list[Table]
    advice: list[str]


def summarise(decision: Decision) -> Summary:
    tables = Tables(decision)
    first = [tables.worse(), tables.worst()]
    if len(decision.models) > 1:
        first.append(tables.models())
    headline = Text(decision.verdict.upper(), decision.verdict)
    advice = [f"{_sentence(cause)} {help}" for cause, help in decision.help_by_cause.items()]
    return Summary(headline, _lead(decision), _filled(first), advice)


def details(decision: Decision, most_cells: int) -> tuple[list[Table], list[str]]:
    """Return each model's tables or, if there are more cells than fit, a note that says so."""
    tables, models = Tables(decision), decision.models
    ungated = tables.ungated(most_cells)
    if (total := len(decision.cells)) > most_cells:
        ways = "`--format json` or `--report FILE.html`"
        ways = f"`--model NAME`, {ways}" if len(models) > 1 else ways
        return _filled([ungated]), [f"The {total:,} cells are too many to list; see {ways}."]
    found: list[Table] = []
    for model in models:
        found += tables.means(model), tables.cells(model, with_p=False), tables.shifts(model)
    return _filled([*found, ungated]), []


def _filled(tables: list[Table]) -> list[Table]:
    return [table for table in tables if table.rows]


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def _lead(decision: Decision) -> list[str]:
    models, terms = decision.models, Terms(decision.protocol.score)
    if len(models) > 1:
        tally = Counter(model.verdict for model in models)
        parts = (f"{tally[each]:,} {each}" for each in reversed(BEST_TO_WORST) if tally[each])
        lines = [f"{count(len(models), 'model')}: {', '.join(parts)}."]
    elif name := models[0].name:
        lines = [f"{name}: {model_reason(models[0], terms)}."]
    else:
        lines = [_sentence(model_reason(models[0], terms))]
    if general := decision.protocol.limits_for():
        is_overridden = any(cell.limits != general for cell in models[0].cells)
        aside = ", with overrides" if is_overridden else ""
        lines.append(f"{limits_title(decision)}: {terms.demands(general)}{aside}.")
    if reference := reference_name(decision):
        lines.append(f"The reference is {reference}.")
    return lines
