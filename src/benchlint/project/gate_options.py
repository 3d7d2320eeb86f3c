"""The table `[gate]` of the config."""

from typing import Annotated

from pydantic import BeforeValidator

from benchlint.core.arguments import as_arguments
from benchlint.core.strict import Strict
from benchlint.core.values import is_number


def _as_text(value: object) -> object:
    return str(value) if is_number(value) else value


# An option that may be repeated. A table gives a `NAME=VALUE` for each of its entries.
_Repeated = Annotated[list[str], BeforeValidator(as_arguments)]


class GateConfig(Strict):
    """The options of `benchlint gate` that say how to read results, as on the command line."""

    # Each is `OURS=THEIRS`.
    column: _Repeated = []
    # Each is `OURS=VALUE`.
    set: _Repeated = []
    # Each is `HEADING=VALUE`.
    where: _Repeated = []
    # A pattern for the end of each path, such as `results-{shift}.csv`.
    files: str | None = None
    # Patterns for a wide table's headings, such as `{shift}.{severity}`.
    headings: _Repeated = []
    clean: Annotated[str, BeforeValidator(_as_text)] | None = None
    encoding: str | None = None
    # `percent` or `fraction`.
    scale: str | None = None
