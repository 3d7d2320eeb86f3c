"""`benchlint init`."""

import shlex
from importlib.resources import files

import click

from benchlint.cli.output import emit
from benchlint.errors import CannotRun
from benchlint.files import reason_for
from benchlint.phrases import printable


@click.command()
@click.argument("path", default="spec.yaml")
def init(path: str) -> None:
    """Write a commented spec to start from. PATH is spec.yaml unless given; - prints it."""
    starter = (files("benchlint.spec") / "starter.yaml").read_bytes()
    if path == "-":
        emit(starter)
        return
    if path.lower().endswith(".json"):
        raise CannotRun("the spec has comments, so it cannot be JSON", "name a .yaml file")
    try:
        with open(path, "xb") as file:
            file.write(starter)
    except FileExistsError:
        help = "name another file: `benchlint init PATH`"
        raise CannotRun(f"{path} already exists, and is left as it is", help) from None
    except OSError as error:
        raise CannotRun(f"cannot write {path}: {reason_for(error)}") from None
    emit(
        printable(f"Wrote {path}. Edit it, then run `benchlint check {shlex.quote(path)}`.") + "\n"
    )
