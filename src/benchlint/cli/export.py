"""`benchlint export`."""

import sys
from typing import Any

import click

from benchlint.api.exporting import FORMATS, export_spec
from benchlint.api.spec import load_spec
from benchlint.cli.options import config_option, rules_option, task_option
from benchlint.cli.output import emit
from benchlint.core.phrases import printable
from benchlint.project.settings import Choices


@click.command()
@click.argument("spec")
@click.option("--format", type=click.Choice(FORMATS), default="json", show_default=True)
@task_option
@rules_option
@config_option
def export(spec: str, format: str, task: str | None, **choices: Any) -> None:
    """Print a spec for another program. One with errors is refused.

    json is the spec with its cells, csv is a table of everything to measure, and prometheus is
    the alerts as a rule file.
    """
    text = export_spec(load_spec(spec, Choices(**choices), task), format)
    # A file or a pipe gets UTF-8, whatever the locale.
    emit("\n".join(map(printable, text.split("\n"))) if sys.stdout.isatty() else text.encode())
