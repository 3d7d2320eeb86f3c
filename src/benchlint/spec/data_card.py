"""The coverage that a data card records."""

import os
from collections.abc import Iterable
from typing import Any

from benchlint.core.errors import BenchlintError
from benchlint.core.files import is_inside, read_bounded, repository_of
from benchlint.core.findings import Block
from benchlint.core.phrases import show
from benchlint.core.source import Source
from benchlint.core.values import value_at
from benchlint.document.loader import load_bytes


class DataCardError(ValueError):
    """The text says what is wrong. It never quotes the card, which may be some other file."""


def read_coverage(spec: Source, written_path: str) -> dict[str, dict[str, Any]]:
    """Axis → bucket → count."""
    card = f"the data card {show(written_path)}"
    try:
        data = read_bounded(path := _located(spec, written_path, card))
    except BenchlintError:
        raise DataCardError(f"{card} cannot be read") from None
    source, loaded = load_bytes(path, data)
    if loaded.problems:
        problem = loaded.problems[0]
        line = source.line_at(problem.span.start)
        cause = problem.message if problem.rule.startswith("LIMIT.") else "it is not valid YAML"
        raise DataCardError(f"{card} cannot be read at its line {line}: {cause}")
    for document in loaded.documents:
        for place in ("quality", "coverage"), ("coverage",):
            if isinstance(coverage := value_at(document.data, place), dict):
                return {
                    name.removeprefix("per_"): buckets
                    for name, buckets in coverage.items()
                    if name.startswith("per_") and isinstance(buckets, dict)
                }
    raise DataCardError(f"{card} has neither `quality.coverage` nor `coverage`")


def cards_of(source: Source, specs: Iterable[Block]) -> tuple[str, ...]:
    """The paths of the data cards that a file's specs name."""
    cards = (value_at(spec.data, ("robustness", "natural_shifts", "data_card")) for spec in specs)
    return tuple(os.path.join(_folder_of(source), card) for card in cards if isinstance(card, str))


def _folder_of(spec: Source) -> str:
    return os.path.dirname(os.path.realpath(spec.path)) if spec.path else os.getcwd()


def _located(spec: Source, written_path: str, card: str) -> str:
    folder = _folder_of(spec)
    project = repository_of(folder) or os.path.realpath(os.getcwd())
    if "\0" in written_path:
        raise DataCardError(f"{card} is not a path")
    path = os.path.realpath(os.path.join(folder, written_path))
    if not is_inside(path, project):
        raise DataCardError(f"{card} is outside the project, so it is not read")
    if not os.path.isfile(path):
        state = "is not a regular file" if os.path.exists(path) else "does not exist"
        raise DataCardError(f"{card} {state}")
    return path
