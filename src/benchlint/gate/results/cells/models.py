"""One model's entries while they are gathered, and the evidence that they become."""

from benchlint.gate.evidence import Measurement, ModelEvidence, Slot
from benchlint.gate.results.cells.ensembles import worst_case
from benchlint.gate.results.cells.entries import Entry
from benchlint.spec.protocol import CLEAN, Protocol


class GatheredModel:
    def __init__(self, protocol: Protocol, name: str | None) -> None:
        self._protocol, self.name = protocol, name
        # A slot → each attack on it → its entry.
        self._entries: dict[Slot, dict[str | None, Entry]] = {}
        # Buckets that are cut from the clean rows.
        self.slices: dict[Slot, Entry] = {}
        # Cells that serve as the baseline if there is no other.
        self.clean_substitutes: set[Slot] = set()

    def entry(self, slot: Slot, attack: str | None, written: str) -> Entry:
        attacks = self._entries.setdefault(slot, {})
        if attack not in attacks:
            attacks[attack] = Entry(self._protocol, written)
        return attacks[attack]

    def finish(self) -> ModelEvidence:
        """Return the evidence, once every row has been added to its entry."""
        found = {slot: self._measurement(slot) for slot in self._entries}
        for slot, entry in self.slices.items():
            # Rows that name the bucket themselves are a measurement of their own.
            if slot not in found or not found[slot].values:
                found[slot] = entry.finish()
                found[slot].is_slice_of_clean = True
        has_clean = any(slot.shift == CLEAN and each.values for slot, each in found.items())
        # Of several, the highest comes last and is kept, since it gives the largest drops.
        for slot in sorted(
            self.clean_substitutes, key=lambda at: (found[at].acc_robust or 0, str(at))
        ):
            shift = self._protocol.shifts[slot.shift]
            if not has_clean:
                found[Slot(CLEAN, None, slot.split, slot.seed)] = found[slot]
            if shift.kind == "attack" and slot.strength not in shift.curve_strengths:
                del found[slot]
        return ModelEvidence(self.name, found)

    def _measurement(self, slot: Slot) -> Measurement:
        by_attack = {name: entry.finish() for name, entry in self._entries[slot].items()}
        if by_attack.keys() == {None}:
            return by_attack[None]
        return worst_case(self._protocol, self._protocol.shifts[slot.shift], by_attack)
