"""Runs git. Only git decides which files are ignored."""

import os
import subprocess
from contextlib import suppress

# Git sets these for its hooks. They would override the folder that a question is about.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
_IGNORED = ("ls-files", "-z", "--others", "--ignored", "--directory")


class GitError(Exception):
    """git failed. The text is the first line of its error."""


def git(
    folder: str,
    *arguments: str,
    stdin: bytes = b"",
    is_in_hook: bool = False,
    may_exit_with: int = 0,
) -> bytes:
    """What a git command prints in a folder."""
    unset = () if is_in_hook else _HOOK_VARIABLES
    variables = {name: value for name, value in os.environ.items() if name not in unset}
    # `core.fsmonitor` would run a program that the repository names.
    command = ["git", "-c", "core.fsmonitor=false", "--no-optional-locks", *arguments]
    try:
        done = subprocess.run(command, cwd=folder, env=variables, input=stdin, capture_output=True)
    except FileNotFoundError:
        raise GitError("git is not installed") from None
    if done.returncode not in (0, may_exit_with):
        raise GitError(os.fsdecode(done.stderr).partition("\n")[0].removeprefix("fatal: "))
    return done.stdout


def fields_of(output: bytes) -> list[str]:
    """The output of a command that was given `-z`."""
    return os.fsdecode(output).split("\0")[:-1]


def ignored_in(folder: str, work_tree: str) -> set[str]:
    """The untracked files and folders below `folder` that git ignores. If git fails, none.

    `work_tree` need not be a repository. Its `.gitignore` files then count, as after `git init`.
    """
    with suppress(GitError, OSError):
        if _is_repository(work_tree):
            return _paths_in(folder, git(folder, *_IGNORED, "--exclude-standard"))
        from tempfile import TemporaryDirectory

        with TemporaryDirectory() as empty:
            git(empty, "init", "--quiet", "--bare", "--template=")
            places = f"--git-dir={empty}", f"--work-tree={work_tree}"
            listing = git(folder, *places, *_IGNORED, "--exclude-per-directory=.gitignore")
            return _paths_in(folder, listing)
    return set()


def may_track_files_in(folder: str, work_tree: str) -> bool:
    """Whether git tracks a file below `folder`. True if git fails."""
    try:
        return _is_repository(work_tree) and bool(git(folder, "ls-files", "-z"))
    except (GitError, OSError):
        return True


def staged_deletions(top: str) -> set[str]:
    """The files that the commit being made deletes or moves away."""
    arguments = "diff", "--cached", "--name-only", "--no-renames", "--diff-filter=D", "-z"
    try:
        return _paths_in(top, git(top, *arguments, is_in_hook=True))
    except GitError:
        return set()


def _is_repository(top: str) -> bool:
    return os.path.isfile(f"{top}/.git") or os.path.isfile(f"{top}/.git/HEAD")


def _paths_in(folder: str, output: bytes) -> set[str]:
    """The absolute paths that a command listed from a folder."""
    return {os.path.normpath(os.path.join(folder, name)) for name in fields_of(output)}
