"""`benchlint schema`."""

import click

from benchlint.cli.output import emit


@click.command()
def schema() -> None:
    """Print a JSON Schema of the spec's keys and types, for an editor."""
    from benchlint.reporters.encoding import as_json
    from benchlint.spec.schema import json_schema

    emit(as_json(json_schema(), indent=2))
