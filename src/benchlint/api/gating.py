"""Gates results against a loaded spec, for the command and the library alike."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from benchlint.api.extras import require_extra
from benchlint.api.spec import LoadedSpec
from benchlint.core.arguments import as_arguments
from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import show
from benchlint.gate.results.options import ReadingOptions
from benchlint.project.outputs import claim_page, write_output

if TYPE_CHECKING:
    from benchlint.gate.decision import Decision

# The options whose values are `NAME=VALUE`.
_PAIRED = ("column", "set", "where")


def gate_results(
    spec: LoadedSpec,
    inputs: Sequence[Any],
    given: Mapping[str, Any],
    page: str | None = None,
    on_progress: Callable[[str], None] | None = None,
) -> "Decision":
    """Judge paths or tables, read as `given` and the config say, and write any HTML page."""
    if page:
        claim_page(page, [*spec.inputs, *files_named(inputs, given)])
    require_extra("gate")
    from benchlint.gate.decision import SpecInfo
    from benchlint.gate.report.formats import render
    from benchlint.gate.run import run_gate

    options = _reading_options(spec.gate_options, given)
    about = SpecInfo(spec.name, spec.sha256, spec.task, spec.warnings)
    decision = run_gate(spec.protocol, inputs, options, about, on_progress)
    if page:
        if on_progress:
            on_progress(f"Drawing {page}")
        write_output(page, render(decision, "html"))
    return decision


def files_named(inputs: Sequence[Any], given: Mapping[str, Any]) -> list[str]:
    named = *inputs, given.get("baseline"), given.get("reference")
    return [os.fspath(each) for each in named if isinstance(each, str | os.PathLike)]


def _reading_options(configured: Mapping[str, Any], given: Mapping[str, Any]) -> ReadingOptions:
    """What is `given` wins over the config. For `column`, `set` and `where`, it does so by name."""
    options: dict[str, Any] = {}
    for field in fields(ReadingOptions):
        passed, preset = (as_arguments(each.get(field.name)) for each in (given, configured))
        if field.name in _PAIRED:
            named = set(map(_name_in, passed))
            kept = (each for each in preset if _name_in(each) not in named)
            options[field.name] = (*kept, *passed)
        elif field.default == ():
            options[field.name] = tuple(passed or preset)
        elif len(texts := passed or preset) > 1:
            raise BenchlintError(f"`{field.name}` takes one value, but it is {show(texts)}")
        else:
            options[field.name] = texts[0] if texts else None
    if options["scale"] not in (None, "percent", "fraction"):
        message = f"`scale` is {show(options['scale'])}, which is not a scale"
        raise BenchlintError(message, "write `percent` or `fraction`")
    return ReadingOptions(**options)


def _name_in(pair: str) -> str:
    return pair.partition("=")[0].strip().casefold()
