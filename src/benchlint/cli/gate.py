"""`benchlint gate`."""

import sys
from contextlib import suppress
from typing import Any

import click

from benchlint.api.extras import require_extra
from benchlint.api.gating import files_named, gate_results
from benchlint.api.spec import load_spec
from benchlint.cli.options import config_option, rules_option, task_option
from benchlint.cli.output import emit
from benchlint.cli.progress import progress
from benchlint.core.errors import BenchlintError
from benchlint.project.page import claim_page, withdraw_page
from benchlint.project.settings import Choices


class _GateCommand(click.Command):
    """Removes the last run's verdict from `--report`, even if the options cannot be parsed."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words = [part for arg in args for part in (arg.split("=", 1) if arg[:2] == "--" else [arg])]
        try:
            return super().parse_args(ctx, args)
        except click.UsageError:
            for at, word in enumerate(words[:-1]):
                if word == "--report":
                    with suppress(BenchlintError):
                        withdraw_page(words[at + 1], words[:at] + words[at + 2 :])
            raise


@click.command(cls=_GateCommand)
@click.argument("spec")
@click.argument("results", nargs=-1, required=True)
@click.option(
    "--baseline", metavar="NUMBER|FILE", help="The clean score, or a file with one for each model."
)
@click.option(
    "--reference",
    metavar="MODEL|FILE",
    help="Compare with the model in production: one in the results, or a file of its own.",
)
@click.option("--model", metavar="NAME", help="Gate only this model.")
@click.option(
    "--format",
    type=click.Choice(["text", "json", "markdown", "junit"]),
    default="text",
    show_default=True,
)
@click.option(
    "--report", metavar="FILE", help="Also write an HTML page, with a heat map and curves."
)
@click.option(
    "--column",
    multiple=True,
    metavar="OURS=THEIRS",
    help="Read a column under another heading, as in `shift=corruption`. May be repeated.",
)
@click.option(
    "--set",
    multiple=True,
    metavar="OURS=VALUE",
    help="The value for a file that has no such column, as in `shift=fog`. May be repeated.",
)
@click.option(
    "--files",
    metavar="PATTERN",
    help="Fields in the end of each file's path, as in `{model}/{shift}/{severity}.csv`.",
)
@click.option(
    "--headings",
    multiple=True,
    metavar="PATTERN",
    help="Fields in a wide table's headings, as in `top1.{shift}.{severity}`. May be repeated.",
)
@click.option(
    "--where", multiple=True, metavar="HEADING=VALUE", help="Read only these rows. May be repeated."
)
@click.option(
    "--clean",
    metavar="TEXT",
    help="What the results call the baseline: a shift, a strength or a column.",
)
@click.option("--encoding", metavar="NAME", help="For text that is not Unicode, such as `gbk`.")
@click.option(
    "--scale",
    type=click.Choice(["percent", "fraction"]),
    help="Which the values are, where they could be either.",
)
@task_option
@rules_option
@config_option
def gate(
    spec: str,
    results: tuple[str, ...],
    format: str,
    report: str | None,
    task: str | None,
    rule_paths: tuple[str, ...],
    config_file: str | None,
    **reading: Any,
) -> int:
    """Apply a spec's thresholds to measured results.

    RESULTS are CSV, TSV, JSON, JSON Lines, Parquet or Excel files. The verdict is pass (exit 0),
    block or undecided (exit 1).
    """
    if report:
        # Before the spec is read, so that a spec with errors leaves no old page either.
        claim_page(report, [spec, config_file or "", *rule_paths, *files_named(results, reading)])
    require_extra("gate")
    loaded = load_spec(spec, Choices(config_file, rule_paths), task)
    try:
        with progress() as announce:
            decision = gate_results(loaded, results, reading, report, announce)
        from benchlint.gate.report.formats import render

        emit(render(decision, format, sys.stdout))
    except BaseException:
        # The page may have been written already, but this run gave no verdict.
        if report:
            withdraw_page(report, loaded.inputs)
        raise
    return int(decision.verdict != "pass")
