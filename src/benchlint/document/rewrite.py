"""Text with spaces inserted so that it reads as meant, and the way back to the user's offsets."""

from bisect import bisect_right
from collections.abc import Iterable

from benchlint.core.source import Edit, Span, apply_edits


class Rewrite:
    def __init__(self, written: str, insertions: Iterable[Edit]) -> None:
        self._insertions = sorted(insertions)
        self.text = apply_edits(written, self._insertions)
        # Where each insertion starts in the new text.
        self._starts: list[int] = []
        added = 0
        for insertion in self._insertions:
            self._starts.append(insertion.start + added)
            added += len(insertion.text)

    def original(self, offset: int) -> int:
        """The offset in the user's file of an offset in this text."""
        index = bisect_right(self._starts, offset) - 1
        if index < 0:
            return offset
        insertion = self._insertions[index]
        return insertion.start + max(0, offset - self._starts[index] - len(insertion.text))

    def span(self, start: int, end: int) -> Span:
        return Span(self.original(start), self.original(end)) if self._starts else Span(start, end)
