"""What one check was asked to do."""

import os
from dataclasses import dataclass

from benchlint.core.errors import BenchlintError
from benchlint.project.settings import Choices, Project
from benchlint.project.targets import STDIN, Target, find_targets


@dataclass(frozen=True)
class Request(Choices):
    """The fields are named as the command's options. Those that conflict are refused."""

    paths: tuple[str, ...] = ()
    fix: bool = False
    unsafe_fixes: bool = False
    diff: bool = False
    update_baseline: bool = False
    skip_unrelated: bool = False
    force_exclude: bool = False
    hook: bool = False
    stdin_filename: str | None = None
    against: str | None = None

    def __post_init__(self) -> None:
        if self.stdin_filename and not self.reads_stdin:
            raise BenchlintError("`--stdin-filename` names standard input", "add `-` to the paths")
        if self.reads_stdin and self.writes_fixes and len(self.paths) > 1:
            help = "fix standard input in a run of its own"
            raise BenchlintError("`--fix` cannot take both standard input and other paths", help)
        if self.against == "":
            help = "give it a git revision, a file or a folder"
            raise BenchlintError("`--against` is empty", help)
        if self.update_baseline and self.diff:
            help = "run each of them on its own"
            raise BenchlintError("`--update-baseline` cannot be used with `--diff`", help)

    @property
    def reads_stdin(self) -> bool:
        return STDIN in self.paths if self.paths else bool(self.stdin_filename)

    @property
    def named_paths(self) -> list[str]:
        if not self.paths:
            return [] if self.reads_stdin or self.hook else [os.curdir]
        return [path for path in self.paths if path != STDIN]

    @property
    def writes_fixes(self) -> bool:
        return self.fix and not self.diff

    def targets(self, project: Project) -> tuple[list[Target], dict[str, str]]:
        """The files, and the path and name of each folder that was named."""
        targets, folders = find_targets(self.named_paths, project)
        if self.reads_stdin:
            targets.insert(0, Target.named(STDIN, self.stdin_filename))
        return targets, folders
