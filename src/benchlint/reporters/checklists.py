"""The checklists of one or several specs, as `benchlint checklist` prints them."""

from collections.abc import Iterator

from benchlint.core.phrases import count
from benchlint.lint.checklist import Checklist
from benchlint.reporters.concise import line_for
from benchlint.reporters.painter import Painter, page

_STYLES = {"met": "bold green", "not met": "bold red", "not applicable": "bold"}


def render(checklists: list[Checklist], paint: Painter) -> str:
    if len(checklists) == 1:
        return page([*_items(checklists[0], paint), "", _outcome(checklists[0], paint)])
    lines = []
    for each in checklists:
        lines += [_outcome(each, paint), *_items(each, paint), ""]
    complete, specs = sum(not each.unmet for each in checklists), count(len(checklists), "spec")
    return page([*lines, f"Every item that applies is met in {complete:,} of {specs}."])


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
