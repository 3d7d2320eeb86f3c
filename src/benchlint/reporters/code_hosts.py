"""How GitHub and GitLab tell findings apart: by paths in the repository, and fingerprints."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from functools import cache
from hashlib import sha256

from benchlint.core.files import relative_path, repository_of
from benchlint.core.findings import Finding
from benchlint.reporters.run import Run


def with_paths(run: Run) -> Iterator[tuple[Finding, str]]:
    """Yield each finding with its file's path from the top of its repository."""
    top_of = cache(_top_of)
    for report in run.reports:
        if report.findings:
            file = os.path.abspath(report.file)
            path = relative_path(file, top_of(os.path.dirname(file))).replace(os.sep, "/")
            yield from ((finding, path) for finding in report.findings)


def with_fingerprints(run: Run) -> Iterator[tuple[Finding, str, str]]:
    """Yield each finding with its path, and a unique id that stays the same when lines move."""
    seen: Counter[tuple[str, str, str]] = Counter()
    for finding, path in with_paths(run):
        key = finding.rule, path, finding.path
        seen[key] += 1
        yield finding, path, sha256(json.dumps([key, seen[key]]).encode()).hexdigest()[:32]


def _top_of(folder: str) -> str:
    here = os.getcwd()
    top, current = repository_of(folder) or here, repository_of(here)
    # A submodule has a file for its `.git`, and is part of the repository that we are in.
    if current and top.startswith(current + os.sep) and not os.path.isdir(f"{top}/.git"):
        return current
    return top
