"""The decision as one page that needs nothing else."""

from base64 import b64encode
from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from benchlint import __version__
from benchlint.core.phrases import printable
from benchlint.gate.decision import Decision
from benchlint.gate.report.figures import as_svg, lines_by_shift
from benchlint.gate.report.heat_map import darkest_drop, heat_map
from benchlint.gate.report.notes import method_notes
from benchlint.gate.report.provenance import inputs_table, protocol_table
from benchlint.gate.report.result_tables import Tables
from benchlint.gate.report.summary import summarise
from benchlint.gate.report.wording import Terms, split_at_code
from benchlint.spec.scores import ACC_ROBUST

_MOST_FIGURES = 60


def render(decision: Decision) -> str:
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        # What a macro returns is markup, and its own values have been through this already.
        finalize=lambda value: value if isinstance(value, Markup) else printable(str(value)),
        trim_blocks=True,
        lstrip_blocks=True,
    )
    template = (files("benchlint.gate.report") / "page.html").read_text("utf-8")
    terms, darkest = Terms(decision.protocol.score), darkest_drop(decision)
    curves = lines_by_shift(decision)
    drawn = list(curves.items())[:_MOST_FIGURES]
    return environment.from_string(template).render(
        spec=decision.spec,
        summary=summarise(decision),
        models=[(model, heat_map(model, terms, darkest)) for model in decision.models],
        score=terms.label(ACC_ROBUST),
        darkest=f"{darkest:.2f}",
        figures=[(shift, b64encode(as_svg(lines, terms)).decode()) for shift, lines in drawn],
        curves=len(curves),
        tables=Tables(decision),
        provenance=[protocol_table(decision), inputs_table(decision)],
        notes=method_notes(decision),
        split_at_code=split_at_code,
        version=__version__,
    )
