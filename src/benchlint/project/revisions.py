"""Files as they were at a git revision. It takes a few calls to git, however many files."""

import os
import re
from collections.abc import Iterable, Iterator
from io import BytesIO

from benchlint.core.errors import BenchlintError
from benchlint.core.files import is_inside
from benchlint.core.limits import MAX_FILE_BYTES
from benchlint.project.git import GitError, fields_of, git


def is_revision(text: str, folder: str = os.curdir) -> bool:
    try:
        git(folder, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{text}^{{commit}}")
    except GitError:
        return False
    return True


class Revision:
    """The merge base of a revision and the work tree's `HEAD`. Paths are absolute."""

    def __init__(self, top: str, name: str) -> None:
        self._top, self._name = top, name
        try:
            self._commit = git(top, "merge-base", "--end-of-options", name, "HEAD").decode().strip()
        except GitError:
            raise self._why_unreadable() from None
        # Each tracked file's name → its mark: `S` for `skip-worktree`, lower case for
        # `assume-unchanged`. `git diff` overlooks both.
        self._marks = {each[2:]: each[0] for each in fields_of(self._git("ls-files", "-v", "-z"))}
        marked = (name for name, mark in self._marks.items() if mark == "S" or mark.islower())
        # Those outside a sparse checkout are not there, but are not deleted either.
        overlooked = filter(os.path.lexists, map(self._path_of, marked))
        options = "--raw", "--no-renames", "--ignore-submodules", "-z"
        fields = fields_of(self._git("diff", *options, self._commit, "--"))
        # Each path → its modes and its status, as in `:000000 100644 0000000 1a2b3c4 A`.
        statuses = dict(zip(map(self._path_of, fields[1::2]), fields[::2], strict=True))
        self._added = {path for path, status in statuses.items() if status.endswith("A")}
        self.has_lost_links = any(status.startswith(":120000") for status in statuses.values())
        # The files that may have changed or gone since.
        self.changed = {*statuses, *overlooked} - self._added

    def name_of(self, path: str) -> str:
        return f"{self._name}:{self._inside(path)}"

    def holds(self, path: str) -> bool:
        return is_inside(path, self._top)

    def had(self, path: str) -> bool:
        """Whether git tracks a file now, and did then."""
        return self._inside(path) in self._marks and path not in self._added

    def new_files(self) -> Iterator[str]:
        """Yield the files that were added since, tracked or not."""
        untracked = fields_of(self._git("ls-files", "-z", "--others", "--exclude-standard"))
        yield from self._added.union(map(self._path_of, untracked))

    def files_in(self, folder: str) -> Iterator[str]:
        """Yield the files that were below a folder then, wherever its links led."""
        for tree in self._objects([folder], b"tree").values():
            names = fields_of(self._git("ls-tree", "-r", "-z", "--name-only", tree.decode()))
            yield from (os.path.normpath(os.path.join(folder, name)) for name in names)

    def read(self, paths: Iterable[str]) -> dict[str, bytes]:
        """Each path's content at the commit, if it was a file within the size limit."""
        if not (blobs := self._objects(paths, b"blob")):
            return {}
        asked = b"".join(blob + b"\n" for blob in blobs.values())
        # Each answer is a line with the size, then the content and a line end.
        answers = BytesIO(self._git("cat-file", "--batch=%(objectsize)", stdin=asked))
        return {path: answers.read(int(answers.readline()) + 1)[:-1] for path in blobs}

    def _objects(self, paths: Iterable[str], kind: bytes) -> dict[str, bytes]:
        """Return the id of each path that led to this kind of object."""
        # `cat-file` takes one name a line.
        names = {
            path: os.fsencode(f"{self._commit}:{self._inside(path)}\n")
            for path in paths
            if "\n" not in path
        }
        if not names:
            return {}
        asked = b"".join(names.values())
        answers = BytesIO(self._git("cat-file", "--batch-check", "--follow-symlinks", stdin=asked))
        ids = {}
        for path in names:
            *start, size = answers.readline().split()
            if start in ([b"symlink"], [b"dangling"], [b"loop"], [b"notdir"]):
                # A link that leads nowhere in the repository has a second line.
                answers.readline()
            elif start[1:] == [kind] and int(size) <= MAX_FILE_BYTES:
                ids[path] = start[0]
        return ids

    def _path_of(self, name: str) -> str:
        return os.path.normpath(os.path.join(self._top, name))

    def _inside(self, path: str) -> str:
        return path.removeprefix(os.path.join(self._top, "")).replace(os.sep, "/")

    def _git(self, *arguments: str, stdin: bytes = b"") -> bytes:
        try:
            return git(self._top, *arguments, stdin=stdin)
        except GitError as error:
            message = f"git cannot read `{self._name}`: {error}"
            help = "fetch it, or give `--against` a file or folder"
            raise BenchlintError(message, help) from None

    def _why_unreadable(self) -> BenchlintError:
        name = self._name
        try:
            is_shallow = git(self._top, "rev-parse", "--is-shallow-repository").strip() == b"true"
        except GitError as error:
            remedy = "correct that"
            if "ownership" in str(error):
                remedy = f"run `git config --global --add safe.directory {self._top}`"
            help = f"{remedy}, or give `--against` a file or folder"
            return BenchlintError(f"git cannot read the repository: {error}", help)
        is_known, branch = is_revision(name, self._top), name.removeprefix("origin/")
        message = (
            f"`{name}` and `HEAD` have no commit in common here"
            if is_known
            else f"`{name}` is not a git revision here, and not a file or folder"
        )
        is_branch = not re.search(r"[~^:@ ]|\.\.|^(HEAD|[0-9a-f]{7,64})$", name)
        fetch = f"origin +{branch}:refs/remotes/origin/{branch}" if is_branch else "origin"
        if is_shallow:
            help = (
                f"this clone is shallow: run `git fetch --unshallow {fetch}`, "
                "or set `fetch-depth: 0` in GitHub Actions or `GIT_DEPTH: 0` in GitLab"
            )
        elif is_known:
            help = "name the branch that this one started from"
        elif not is_branch:
            help = "name one commit, such as `main` or `HEAD~1`, or run `git fetch origin`"
        else:
            help = f"check the name, or run `git fetch {fetch}` and use `origin/{branch}`"
        return BenchlintError(message, help)
