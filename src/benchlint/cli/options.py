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
task_option = click.option(
    "--task", metavar="ID", help="In a file with several blocks, the one of this `id` or `name`."
)
