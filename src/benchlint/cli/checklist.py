"""`benchlint checklist`."""

import sys
from typing import Any

import click

from benchlint.api.checklists import checklists_in
from benchlint.api.request import Request
from benchlint.cli.options import config_option, rules_option, task_option
from benchlint.cli.output import emit, print_refusal
from benchlint.reporters.checklists import render
from benchlint.reporters.painter import Painter


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@task_option
@rules_option
@config_option
def checklist(task: str | None, **arguments: Any) -> int:
    """Judge specs by the five items of the chapter's checklist (§XII).

    PATH is a file, a folder or `-`; the default is the current folder. Each task gets its own
    checklist. An error or a warning leaves its item not met, which is exit 1.
    """
    checklists, refusals = checklists_in(Request(**arguments), task)
    if checklists:
        emit(render(checklists, Painter.of(sys.stdout)))
    for refusal in refusals:
        print_refusal(refusal)
    return 2 if refusals else int(any(each.unmet for each in checklists))
