"""A document through the models: the values that rules see, and what did not fit."""

from collections.abc import Iterable, Sequence
from typing import Any

from pydantic_core import ValidationError

from benchlint.core.findings import Problem
from benchlint.core.source import KeyPath
from benchlint.core.values import INVALID, MISSING
from benchlint.spec.locator import Locator
from benchlint.spec.models import Spec


def validate(
    locator: Locator, roots: Sequence[str], blocks_below: Sequence[object]
) -> tuple[dict[str, Any], list[Problem]]:
    """Our keys in the locator's mapping, with INVALID for each value that could not be read.

    `roots` are the root keys that are ours there. `blocks_below` are the values of `robustness`
    in or below that mapping.
    """
    host = locator.value_at(())
    ours = {key: host[key] for key in roots if key in host}
    if not locator.base and isinstance(host.get("performance"), dict):
        ours["performance"] = host["performance"]
    errors = []
    try:
        values = _through_models(ours)
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
    if not errors and len(host) == len(ours) and not locator.document.version_dependent:
        return values, []
    # Imported late, since most specs have no faults.
    from benchlint.spec.diagnose.faults import Faults
    from benchlint.spec.diagnose.keys import host_faults
    from benchlint.spec.diagnose.portability import version_dependent_values

    faults = Faults(locator)
    if errors:
        for error in errors:
            faults.add_error(error)
        changes = _as_tree(faults.replacements.items())
        values = _restore(_through_models(_without(ours, changes)), changes)
    if len(host) > len(ours):
        for fault in host_faults(locator, blocks_below):
            faults.add_key_fault(fault)
    for path in faults.meant:
        _mark_unknown(values, path)
    if locator.document.version_dependent and not locator.source.name.endswith(".json"):
        reported = {problem.path for problem in faults.problems}
        reported.update(locator.base + path for path in faults.split_numbers)
        faults.problems += (
            problem
            for problem in version_dependent_values(locator, ours, faults.read_as_old)
            if problem.path not in reported
        )
    return values, faults.problems


def _through_models(blocks: dict[str, Any]) -> dict[str, Any]:
    # A written null is a type error, so None is always a key that was left out.
    return Spec.model_validate(blocks).model_dump(exclude_none=True)


class _Changes(dict[str | int, Any]):
    """Steps of a path → further changes, or the replacement at the end of the path."""


def _as_tree(replacements: Iterable[tuple[KeyPath, object]]) -> _Changes:
    tree = _Changes()
    for path, replacement in replacements:
        node = tree
        for step in path[:-1]:
            node = node.setdefault(step, _Changes())
        node[path[-1]] = replacement
    return tree


def _without(node: Any, changes: _Changes) -> Any:
    """A copy without the values that change. Aliases share objects, so nothing is edited."""
    kept = {
        step: _without(child, changes[step]) if step in changes else child
        for step, child in (node.items() if isinstance(node, dict) else enumerate(node))
        if step not in changes or isinstance(changes[step], _Changes)
    }
    return kept if isinstance(node, dict) else list(kept.values())


def _restore(node: Any, changes: _Changes) -> Any:
    """Put the replacements in where `_without` took values out."""
    if isinstance(node, list):
        gaps = {step for step, change in changes.items() if not isinstance(change, _Changes)}
        items = iter(node)
        node = [None if at in gaps else next(items) for at in range(len(node) + len(gaps))]
    for step, change in changes.items():
        if change is not MISSING:
            node[step] = _restore(node[step], change) if isinstance(change, _Changes) else change
    return node


def _mark_unknown(root: dict[str, Any], path: KeyPath) -> None:
    """Put INVALID at the first step of the path that is not written."""
    node: Any = root
    for step in path:
        if isinstance(node, dict):
            node = node.setdefault(step, INVALID)
        elif isinstance(node, list) and isinstance(step, int):
            node = node[step]
        else:
            break
