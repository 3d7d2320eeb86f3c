"""Gates results against a loaded spec, for the command and the library alike."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from benchlint.api.extras import require_extra
from benchlint.api.spec import LoadedSpec
from benchlint.project.outputs import write_output
from benchlint.project.page import claim_page

if TYPE_CHECKING:
    from benchlint.gate.decision import Decision


def gate_results(
    spec: LoadedSpec,
    inputs: Sequence[Any],
    given: Mapping[str, Any],
    page: str | None = None,
    announce: Callable[[str], None] = lambda step: None,
) -> "Decision":
    """Judge paths or tables, and write any HTML page. `given` holds the options for reading."""
    if page:
        claim_page(page, [*spec.inputs, *files_named(inputs, given)])
    require_extra("gate")
    from benchlint.gate.decision import SpecInfo
    from benchlint.gate.report.formats import render
    from benchlint.gate.results.options import reading_options
    from benchlint.gate.run import run_gate

    options = reading_options(given, spec.gate_options)
    about = SpecInfo(spec.name, spec.sha256, spec.task, spec.warnings)
    decision = run_gate(spec.protocol, inputs, options, about, announce)
    if page:
        announce(f"Drawing {page}")
        write_output(page, render(decision, "html"))
    return decision


def files_named(inputs: Sequence[Any], given: Mapping[str, Any]) -> list[str]:
    named = *inputs, given.get("baseline"), given.get("reference")
    return [os.fspath(each) for each in named if isinstance(each, str | os.PathLike)]
