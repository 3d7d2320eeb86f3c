"""The specs that depend on a changed data card, config, rule file or baseline."""

import os
from collections.abc import Iterator

from benchlint.core.errors import BenchlintError
from benchlint.core.files import holds_word, is_inside, read_bounded, repository_of
from benchlint.lint.engine import check_bytes
from benchlint.project.settings import Project
from benchlint.project.targets import Target, find_targets
from benchlint.spec.data_card import cards_of


def dependants_of(changed: set[str], project: Project) -> Iterator[Target]:
    """The files in the repository, or else the working directory, that depend on `changed`."""
    real = set(map(os.path.realpath, changed))
    top = os.path.relpath(repository_of(os.getcwd()) or os.curdir)
    targets, _ = find_targets([top], project)
    # By folder: whether its config, a rule file or its baseline is among the changes.
    is_affected: dict[str, bool] = {}
    for target in targets:
        folder = os.path.dirname(target.path or "")
        if folder not in is_affected:
            settings = map(os.path.realpath, project.settings_files(target.path or ""))
            is_affected[folder] = any(
                path == each or is_inside(path, each) for each in settings for path in real
            )
        if is_affected[folder] or real.intersection(map(os.path.realpath, _cards(target, project))):
            yield target._replace(is_dependant=True)


def _cards(target: Target, project: Project) -> tuple[str, ...]:
    try:
        data = read_bounded(target.name)
    except BenchlintError:
        return ()
    if not holds_word(data, "data_card"):
        return ()
    source, report = check_bytes(target.name, data, target.path, project.every_rule(target.path))
    return cards_of(source, report.blocks)
