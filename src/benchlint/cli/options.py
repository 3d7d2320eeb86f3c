"""Options that several commands share."""

import click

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


def split_ids(
    context: click.Context, parameter: click.Parameter, values: tuple[str, ...]
) -> tuple[str, ...]:
    ids = tuple(id for value in values for id in value.replace(",", " ").split())
    if values and not ids:
        raise click.BadParameter("it names no rule")
    return ids
