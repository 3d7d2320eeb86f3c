"""Patterns in the syntax of `.gitignore`, as the config writes them."""

import os
import re
from collections.abc import Iterable

from pathspec import GitIgnoreSpec

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import show


class Globs:
    """The patterns are relative to `folder`, which is absolute."""

    def __init__(self, folder: str, patterns: Iterable[str], config: str) -> None:
        self._prefix = os.path.join(folder, "")
        self._spec = GitIgnoreSpec([])
        for pattern in patterns:
            try:
                self._spec += GitIgnoreSpec.from_lines(
                    [pattern[1:] if pattern.startswith("./") else pattern]
                )
            except (ValueError, re.error):
                message = f"{config}: {show(pattern)} is not a pattern"
                raise BenchlintError(message, "write it as in `.gitignore`: `specs/**`") from None

    def match(self, path: str) -> bool:
        """Whether the patterns match an absolute path. A folder's path ends in a separator."""
        is_below = path.startswith(self._prefix) and path != self._prefix
        return is_below and self._spec.match_file(path.removeprefix(self._prefix))
