"""`benchlint init`."""

import shlex

import click

from benchlint.cli.output import emit
from benchlint.core.phrases import printable
from benchlint.project.starter import KINDS, starter, write_starter


@click.command()
@click.argument("path", default="spec.yaml")
@click.option(
    "--kind",
    type=click.Choice(KINDS, case_sensitive=False),
    default="general",
    show_default=True,
    help="What to start from. vision: two attacks and 15 corruptions. "
    "speech: gated on word error rate. text: two tasks in one file.",
)
def init(path: str, kind: str) -> None:
    """Write a commented spec to start from. PATH is spec.yaml unless given; - prints it."""
    if path == "-":
        emit(starter(kind))
        return
    write_starter(path, kind)
    next_step = f"Wrote {path}. Edit it, then run `benchlint check {shlex.quote(path)}`."
    emit(printable(next_step) + "\n")
