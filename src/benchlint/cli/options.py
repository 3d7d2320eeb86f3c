"""Options that several commands share."""

import click

from benchlint.core.arguments import ids_in

rules_option = click.option(
    "--rules",
    "rule_paths",
    multiple=True,
    metavar="PATH",
    help="A rule file, or a folder of them, to use beside the built-in rules. May be repeated.",
)
config_option = click.option(
    "--config",
    "config_file",
    metavar="FILE",
    help="Use this config file, not the nearest benchlint.toml or pyproject.toml.",
)
task_option = click.option(
    "--task", metavar="ID", help="In a file with several blocks, the one of this `id` or `name`."
)


def split_ids(
    context: click.Context, parameter: click.Parameter, values: tuple[str, ...]
) -> tuple[str, ...]:
    ids = ids_in(values)
    if values and not ids:
        raise click.BadParameter("it names no rule")
    return ids
