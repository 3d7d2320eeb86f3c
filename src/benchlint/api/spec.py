"""One spec, for the commands that judge by it: `gate`, `export` and `checklist`."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from benchlint.core.errors import BenchlintError
from benchlint.core.findings import Block, Report
from benchlint.core.phrases import listing, show
from benchlint.core.spelling import did_you_mean
from benchlint.lint.engine import check_bytes
from benchlint.project.settings import Choices, Project
from benchlint.project.targets import Target
from benchlint.spec.data_card import cards_of
from benchlint.spec.protocol import Protocol


class LoadedSpec(NamedTuple):
    """One block of a spec that has no errors."""

    protocol: Protocol
    metrology: Mapping[str, Any]
    name: str
    task: str | None
    warnings: int
    sha256: str
    # The files that it depends on, which no output may overwrite.
    inputs: list[str]
    # The options for reading results that the config gives.
    gate_options: Mapping[str, Any]


def check_spec(target: Target, project: Project) -> tuple[bytes, Report]:
    """Read a file, and check it with every rule at its own level, whatever the config selects."""
    data, rules = target.read(), project.every_rule(target.path)
    skip = target.is_found
    source, report = check_bytes(target.name, data, target.path, rules, skip_unrelated=skip)
    project.inputs.update(cards_of(source, report.blocks))
    if baseline := project.settings_for(target.path).baseline:
        project.inputs.add(baseline)
    return data, report


def load_spec(path: str, choices: Choices, task: str | None) -> LoadedSpec:
    """The protocol of a spec. One with errors, or that nothing can be decided with, is refused."""
    target, project = Target.named(path), Project(choices)
    data, report = check_spec(target, project)
    if report.fails:
        errors = tuple(filter(report.is_failed_by, report.findings))
        help = "correct them, or waive those that are deliberate"
        raise BenchlintError(f"{report.file} has errors, so it cannot be used", help, errors)
    block = _only_block(report, task)
    protocol = Protocol(block.data.get("robustness", {}))
    _refuse_unusable(protocol)
    return LoadedSpec(
        protocol,
        block.data.get("metrology", {}),
        report.file,
        task=block.label if len(block.path) > 1 else task,
        warnings=sum(finding.level == "warning" for finding in report.findings),
        sha256=sha256(data).hexdigest(),
        inputs=[path, *project.inputs],
        gate_options=project.gate_options(target.path),
    )


def blocks_of_task(report: Report, task: str | None) -> Sequence[Block]:
    """The blocks whose parent has this `id` or, failing that, this `name`. With no task, all."""
    if task is None:
        return report.blocks
    by_id = [block for block in report.blocks if block.id == task]
    if found := by_id or [block for block in report.blocks if block.name == task]:
        return found
    labels = _labels(report.blocks)
    known = f"its tasks are {listing(labels, 'and')}" if labels else "leave out `--task`"
    raise BenchlintError(
        f"{report.file} has no task {show(task)}", did_you_mean(task, labels) or known
    )


def _only_block(report: Report, task: str | None) -> Block:
    blocks = blocks_of_task(report, task)
    specs = [block for block in blocks if "robustness" in block.data] or blocks[:1]
    if len(specs) == 1:
        return specs[0]
    labels = _labels(specs)
    help = (
        f"choose one with `--task`: {listing(labels)}"
        if len(labels) > 1
        else "give each task its own `id`, and choose one with `--task ID`"
    )
    raise BenchlintError(f"{report.file} holds {len(specs)} `robustness` blocks, not one", help)


def _labels(blocks: Sequence[Block]) -> list[str]:
    return list(dict.fromkeys(filter(None, (block.label for block in blocks))))


def _refuse_unusable(protocol: Protocol) -> None:
    """Refuse a spec that cannot be gated. Rules report each case, but they can be waived."""
    if protocol.shifts and not protocol.limits_for():
        raise BenchlintError("the spec has no limits, so nothing could block", "add `thresholds`")
    for key, value in protocol.unusable_settings():
        message = f"nothing can be decided with `{key}` set to {show(value)}"
        raise BenchlintError(message, "remove the waiver, and correct what `check` then reports")
    for shift in protocol.ambiguous_shifts:
        message = f"the name {show(shift.name)} would stand for two things in the results"
        raise BenchlintError(message, "rename the shift in the spec")
