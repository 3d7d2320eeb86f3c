"""`benchlint init`."""

import shlex
from pathlib import Path

import click

from benchlint.cli.output import emit
from benchlint.core.errors import BenchlintError
from benchlint.core.files import reason_for
from benchlint.core.phrases import printable

_PACKAGED = Path(__file__).with_name("starters")
# A wheel holds `examples/starters/` here. An editable install reads it where it is.
_STARTERS = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[3] / "examples/starters"


@click.command()
@click.argument("path", default="spec.yaml")
@click.option(
    "--kind",
    type=click.Choice(["general", "vision", "speech", "text"], case_sensitive=False),
    default="general",
    show_default=True,
    help="What to start from. vision: two attacks and 15 corruptions. "
    "speech: gated on word error rate. text: two tasks in one file.",
)
def init(path: str, kind: str) -> None:
    """Write a commented spec to start from. PATH is spec.yaml unless given; - prints it."""
    starter = (_STARTERS / f"{kind}.yaml").read_bytes()
    if path == "-":
        emit(starter)
        return
    if path.lower().endswith(".json"):
        raise BenchlintError("the spec has comments, so it cannot be JSON", "name a .yaml file")
    try:
        with open(path, "xb") as file:
            file.write(starter)
    except FileExistsError:
        help = "name another file: `benchlint init PATH`"
        raise BenchlintError(f"{path} already exists, and is left as it is", help) from None
    except OSError as error:
        raise BenchlintError(f"cannot write {path}: {reason_for(error)}") from None
    next_step = f"Wrote {path}. Edit it, then run `benchlint check {shlex.quote(path)}`."
    emit(printable(next_step) + "\n")
