"""A row's keys, such as its model, shift and severity, and the slot that they name."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from benchlint.core.spelling import skeleton
from benchlint.gate.arrays import Integers
from benchlint.gate.evidence import Slot
from benchlint.gate.results.layouts.glossary import KEYS
from benchlint.gate.results.layouts.naming import Names, is_total
from benchlint.gate.results.layouts.rows import Rows
from benchlint.gate.results.tables.words import (
    FOOTNOTE,
    NO_SEVERITY,
    NO_VALUE,
    Words,
    canonical_id,
    rows_alike,
)
from benchlint.spec.protocol import CLEAN


class Address(NamedTuple):
    """A row's keys as written. None is a column that the file lacks."""

    model: str | None
    shift: str
    severity: str | None
    split: str | None
    seed: str | None
    attack: str | None
    metric: str | None

    def __str__(self) -> str:
        more = ", ".join(filter(None, (self.attack, self.split, self.seed and f"seed {self.seed}")))
        return " ".join(filter(None, (self.shift, self.severity, more and f"({more})")))

    @property
    def is_total_or_note(self) -> bool:
        has_cell = self.shift or self.severity
        return not has_cell and any(
            is_total(text) or FOOTNOTE.search(text) for text in self if text
        )

    def slot(self, names: Names) -> Slot | None:
        """Return the slot, or None if the spec does not declare the cell or the bucket's split."""
        slot = names.slot(self.shift, self.severity or "")
        if slot is None:
            return None
        split = self.split.casefold() if self.split else None
        slot = Slot(slot.shift, slot.strength, split, self.seed or None)
        if slot.shift == CLEAN:
            return slot
        shift = names.protocol.shifts[slot.shift]
        if self.split is not None and (splits := names.protocol.splits_owed(shift)):
            return slot if slot.split in splits else None
        # An unlisted method counts too, unless its name is that of another of the spec's shifts.
        other = names.shift(self.attack) if self.attack and shift.ensemble else None
        is_listed = skeleton(self.attack or "") in map(skeleton, shift.ensemble)
        return None if other not in (None, shift) and not is_listed else slot

    def attack_on(self, slot: Slot, names: Names) -> str | None:
        """Return the row's `attack`, which means something only for an attack with a budget."""
        shift = names.protocol.shifts.get(slot.shift)
        is_attack = shift and shift.kind == "attack" and slot.strength != 0
        return skeleton(self.attack) if is_attack and self.attack is not None else None

    def may_serve_as_clean(self, slot: Slot, names: Names) -> bool:
        """Whether a cell is an attack at ε = 0, or one that `--clean` names."""
        has_no_budget = slot.strength == 0 and names.protocol.shifts[slot.shift].kind == "attack"
        return has_no_budget or any(map(names.is_given_as_clean, (self.shift, self.severity or "")))


def addresses_in(rows: Rows) -> Iterator[tuple[Address, Integers]]:
    """Group the rows of each file by their keys, in the order of the file."""
    keys = {key: _tidied(key, words) for key, words in rows.keys.items() if key in KEYS}
    for _, span in rows.table.files:
        own = {key: words.within(span) for key, words in keys.items()}
        groups = rows_alike(*own.values())
        columns: dict[str, list[Any]] = dict.fromkeys(KEYS, [None] * len(groups))
        for key, words in own.items():
            texts = [words.at(group[0]) for group in groups]
            # A file whose `model` or `split` is always blank has no such column.
            if any(texts) or key not in ("model", "split"):
                columns[key] = texts
        for group, *address in zip(groups, *columns.values(), strict=True):
            group += span.start
            yield Address(*address), group


def _tidied(key: str, words: Words) -> Words:
    """Blank out missing values, and spell each seed one way."""
    if key in ("model", "shift", "metric"):
        return words
    missing = NO_SEVERITY if key == "severity" else NO_VALUE
    words = words.rewritten(lambda text: "" if text in missing else text)
    return words.rewritten(canonical_id) if key == "seed" else words
