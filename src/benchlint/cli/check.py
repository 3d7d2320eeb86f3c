"""`benchlint check`."""

import os
from typing import Any

import click

from benchlint.cli.options import config_option, rules_option
from benchlint.core.arguments import ids_in
from benchlint.core.findings import LEVELS
from benchlint.reporters.formats import FORMATS


def _split_ids(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    ids = ids_in(values)
    if values and not ids:
        raise click.BadParameter("it names no rule")
    return ids


_IDS: dict[str, Any] = {"metavar": "IDS", "multiple": True, "callback": _split_ids}


class _CheckCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Read a file named `-a.yaml` as a path. pre-commit puts no `--` before its files."""
        args = [f"./{arg}" if _is_dashed_file(arg) else arg for arg in args]
        return super().parse_args(ctx, args)


def _is_dashed_file(argument: str) -> bool:
    return argument.startswith("-") and "." in argument and os.path.isfile(argument)


@click.command(cls=_CheckCommand)
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option(
    "--against",
    metavar="REF|PATH",
    help="Also report what got weaker since a git revision, or an earlier file or folder.",
)
@rules_option
@click.option("--select", **_IDS, help="Run only these rules or families, separated by commas.")
@click.option("--ignore", **_IDS, help="Leave out these rules or families.")
@click.option(
    "--fail-on",
    type=click.Choice(LEVELS),
    help="Exit 1 on findings of this level or above.  [default: error]",
)
@click.option("--format", type=click.Choice(FORMATS), default="text", show_default=True)
@click.option("--output", metavar="FILE", help="Write the format to FILE, and print text as well.")
@click.option("--fix", is_flag=True, help="Apply the safe fixes, then check again.")
@click.option("--unsafe-fixes", is_flag=True, help="With --fix or --diff, add the other fixes.")
@click.option("--diff", is_flag=True, help="Show the fixes and write nothing. Exit 1 if any.")
@click.option("--baseline", metavar="FILE", help="Hide the findings that FILE records.")
@click.option("--update-baseline", is_flag=True, help="Record these files' findings in it.")
@click.option(
    "--skip-unrelated",
    is_flag=True,
    help="Pass over named files that are not specs, but check the specs that rest on them.",
)
@click.option(
    "--force-exclude",
    is_flag=True,
    help="Hold named files to the config's `include` and `exclude`.",
)
@click.option(
    "--hook",
    is_flag=True,
    help="Check a commit's files: the two options above, with staged deletions as changes.",
)
@click.option("--stdin-filename", metavar="NAME", help="The path that standard input stands for.")
@config_option
@click.option("--watch", is_flag=True, help="Check again whenever a file changes.")
@click.option("-v", "--verbose", is_flag=True, help="Show the rules and files that did not run.")
def check(format: str, output: str | None, verbose: bool, watch: bool, **arguments: Any) -> int:
    """Check specs in files, folders or standard input (-).

    With no PATH, the working directory is checked.
    """
    from benchlint.api.request import Request
    from benchlint.api.session import Session
    from benchlint.cli.printing import Display, check_and_print

    if arguments["hook"]:
        arguments |= {"skip_unrelated": True, "force_exclude": True}
    request = Request(**arguments)
    display = Display(format, None if output == "-" else output, verbose)
    if not watch:
        return check_and_print(Session(request), display)
    from benchlint.cli.watch import keep_checking

    return keep_checking(request, display)
