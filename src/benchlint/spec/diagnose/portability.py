"""Values in our blocks that YAML 1.1 readers, PyYAML among them, read differently."""

from collections.abc import Container, Iterator, Mapping
from typing import Any

from benchlint.core.findings import Fix, Problem
from benchlint.core.phrases import describe, plain, show
from benchlint.core.source import Edit, KeyPath
from benchlint.core.values import is_number
from benchlint.document.scalars import NotAValue, old_reading, resolve
from benchlint.spec.fixes import portable_number
from benchlint.spec.locator import Locator
from benchlint.spec.shape import is_free, key_at


def version_dependent_values(
    locator: Locator, blocks: Mapping[str, Any], accepted: Container[KeyPath]
) -> Iterator[Problem]:
    """A problem for each such value. `accepted` are those that were read the YAML 1.1 way."""
    document = locator.document
    for root, block in blocks.items():
        for path, is_key, start, _ in document.walk((root,), block):
            text = document.version_dependent.get(start)
            if text is None or is_free(path):
                continue
            old, new = old_reading(text), text if is_key else resolve(text)
            if is_key and (old == text or text == "="):
                continue
            if not is_key and path in accepted:
                spelling, safe = plain(old), True
            elif isinstance(new, float):
                spelling, safe = portable_number(text), True
            elif is_number(new):
                spelling, safe = plain(new), False
            else:
                spelling, safe = f'"{text}"', is_key or key_at(path) is not None
            place = locator.locate(path)
            span = place.key if is_key and place.key else place.value
            yield locator.problem(
                "YAML.VERSION_DEPENDENT",
                path,
                f"{show(text)} is {_kind_of(new)} in YAML 1.2, "
                f"but {_kind_of(old)} to YAML 1.1 readers such as PyYAML",
                f"write `{spelling}`, which every reader takes the same way",
                at_key=is_key,
                value=text,
                fix=Fix(f"Replace with `{spelling}`", (Edit(*span, spelling),), safe),
            )


def _kind_of(reading: object) -> str:
    if isinstance(reading, NotAValue):
        return reading.value
    return "text" if isinstance(reading, str) else describe(reading)
