"""JSON as every command writes it."""

import json


def as_json(document: object, indent: int | None = None) -> str:
    """Write JSON in ASCII, which survives any locale, with no `##[command]` for a CI runner."""
    return json.dumps(document, indent=indent, allow_nan=False).replace("##", "#\\u0023") + "\n"
