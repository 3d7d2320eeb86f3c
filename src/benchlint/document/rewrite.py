"""Text with spaces inserted so that it reads as meant, and the way back to the user's offsets."""

from bisect import bisect_right
from collections.abc import Iterable

from benchlint.core.source import Edit, apply_edits
from benchlint.document.events import Event


class Rewrite:
    def __init__(self, written: str, insertions: Iterable[Edit]) -> None:
        insertions = sorted(insertions)
        self.text = apply_edits(written, insertions)
        # Where each insertion ends in this text.
        self._ends: list[int] = []
        # Item n is the number of characters that the first n insertions add.
        self._added = [0]
        for insertion in insertions:
            self._added.append(self._added[-1] + len(insertion.text))
            self._ends.append(insertion.start + self._added[-1])

    def original(self, offset: int) -> int:
        """The offset in the user's file of a place in this text that is not inside an insertion."""
        return offset - self._added[bisect_right(self._ends, offset)]

    def placed(self, events: Iterable[Event]) -> Iterable[Event]:
        """The events of this text, with the offsets of the user's file."""
        return self._moved(events) if self._ends else events

    def _moved(self, events: Iterable[Event]) -> Iterable[Event]:
        # This does what `original` does, without two calls for every event.
        added, ends = self._added, self._ends
        for kind, start, end, anchor, tag, style, text in events:
            start -= added[bisect_right(ends, start)]
            end -= added[bisect_right(ends, end)]
            yield kind, start, end, anchor, tag, style, text
