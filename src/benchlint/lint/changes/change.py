"""One way in which a block got weaker."""

from typing import NamedTuple

from benchlint.core.phrases import show
from benchlint.core.source import KeyPath


class Change(NamedTuple):
    rule: str
    # In the new block, from `robustness`. It may lead to a key that is no longer written.
    path: KeyPath
    # It says what the value was.
    message: str

    @classmethod
    def of_value(cls, rule: str, path: KeyPath, before: object, now: object) -> "Change":
        return cls(rule, path, f"`{path[-1]}` is {show(now)}, but was {show(before)}")
