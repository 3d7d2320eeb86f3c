"""`benchlint checklist`."""

import sys
from collections.abc import Iterator
from typing import Any

import click

from benchlint.api.checklists import checklists_in
from benchlint.api.request import Request
from benchlint.cli.options import config_option, rules_option, task_option
from benchlint.cli.output import emit, print_refusal
from benchlint.core.phrases import count
from benchlint.lint.checklist import Checklist
from benchlint.reporters.concise import line_for
from benchlint.reporters.painter import Painter, page

_STYLES = {"met": "bold green", "not met": "bold red", "not applicable": "bold"}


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
    paint = Painter.of(sys.stdout)
    if len(checklists) == 1:
        (only,) = checklists
        emit(page([*_items(only, paint), "", _outcome(only, paint)]))
    elif checklists:
        emit(page(list(_several(checklists, paint))))
    for refusal in refusals:
        print_refusal(refusal)
    return 2 if refusals else int(any(each.unmet for each in checklists))


def _several(checklists: list[Checklist], paint: Painter) -> Iterator[str]:
    for each in checklists:
        yield from (_outcome(each, paint), *_items(each, paint), "")
    complete = sum(not each.unmet for each in checklists)
    yield f"Every item that applies is met in {complete:,} of {count(len(checklists), 'spec')}."


def _items(checklist: Checklist, paint: Painter) -> Iterator[str]:
    for item in checklist.items:
        status = paint(item.status.ljust(max(map(len, _STYLES))), _STYLES[item.status])
        yield f"{item.number}. {status}  {item.title}"
        yield from (f"     {line_for(finding, paint)}" for finding in item.findings)
        yield from (f"     {remark}" for remark in item.remarks)


def _outcome(checklist: Checklist, paint: Painter) -> str:
    name = f"{checklist.file}, task {checklist.task}" if checklist.task else checklist.file
    unmet = f"{checklist.unmet} of {len(checklist.items)} items not met"
    outcome = unmet if checklist.unmet else "every item that applies is met"
    waived = f" ({checklist.waived:,} waived)" if checklist.waived else ""
    return f"{paint(name, 'bold')}: {outcome}{waived}."
