"""The gate's steps, from results and a protocol to a decision."""

from collections.abc import Callable, Sequence
from typing import Any

from benchlint.gate.cells import cells_owed
from benchlint.gate.decision import Decision, SpecInfo, worst_of
from benchlint.gate.evidence import Evidence
from benchlint.gate.judge import judge_model
from benchlint.gate.metrics import add_statistics
from benchlint.gate.results.options import ReadingOptions
from benchlint.gate.results.reading import read_evidence
from benchlint.spec.protocol import Protocol


def run_gate(
    protocol: Protocol,
    inputs: Sequence[Any],
    options: ReadingOptions,
    spec: SpecInfo,
    announce: Callable[[str], None],
) -> Decision:
    """Read the results and judge them. `announce` is told each step in a few words."""
    return decide(protocol, read_evidence(protocol, inputs, options, announce), spec, announce)


def decide(
    protocol: Protocol, evidence: Evidence, spec: SpecInfo, announce: Callable[[str], None]
) -> Decision:
    owed = [(model.name, cells_owed(protocol, evidence, model)) for model in evidence.models]
    add_statistics([cell for _, cells in owed for cell in cells], protocol, announce)
    models = [judge_model(name, cells, protocol) for name, cells in owed]
    return Decision(worst_of(model.verdict for model in models), models, protocol, evidence, spec)
