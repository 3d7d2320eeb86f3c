"""The checklists of the specs in files and folders."""

from benchlint.api.request import Request
from benchlint.api.session import folders_without_specs
from benchlint.api.spec import blocks_of_task, check_spec
from benchlint.core.errors import BenchlintError
from benchlint.lint.checklist import Checklist, checklists_of
from benchlint.project.settings import Project


def checklists_in(
    request: Request, task: str | None
) -> tuple[list[Checklist], list[BenchlintError]]:
    """Return a checklist for each block, and why some files or folders could not be judged."""
    project = Project(request)
    targets, folders = request.targets(project)
    checklists: list[Checklist] = []
    refusals: list[BenchlintError] = []
    without_task: list[BenchlintError] = []
    specs = set()
    for target in targets:
        try:
            _, report = check_spec(target, project)
        except BenchlintError as refusal:
            refusals.append(refusal)
            continue
        if report.unrelated:
            continue
        specs.add(target.path or "")
        try:
            # A file that cannot be read is judged anyway: it may be the one that holds the task.
            blocks = blocks_of_task(report, task) if report.blocks else ()
        except BenchlintError as refusal:
            without_task.append(refusal)
        else:
            checklists += checklists_of(report, blocks, project.every_rule(target.path).rules)
    if not checklists:
        refusals += without_task
    return checklists, refusals or folders_without_specs(folders, specs)
