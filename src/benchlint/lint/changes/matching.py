"""Pairs the shifts and cells of the old protocol with those of the new one."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from benchlint.lint.changes.attacks import attack_changes
from benchlint.spec.protocol import Cell, Protocol
from benchlint.spec.shifts import Shift
from benchlint.spec.strengths import strength_key
from benchlint.spec.vocabulary import meant
from benchlint.units.quantities import convert
from benchlint.units.registry import UnitError, count_different_things, is_unit


class Matching:
    def __init__(self, old: Protocol, new: Protocol) -> None:
        self.old, self.new = old, new
        # Each old shift → the new one, or None if it is gone.
        self.shifts = _paired_shifts(old, new)
        # Each old cell that is still there, with the new one.
        self.cells: list[tuple[Cell, Cell]] = []
        # Each old shift that is still tested → the strengths at which it no longer is.
        self.lost_strengths: dict[Shift, list[Any]] = {}
        new_cells = {(cell.shift, cell.strength): cell for cell in new.cells}
        for cell in old.cells:
            if (shift := self.shifts.get(cell.shift)) and shift.is_enabled:
                found = [new_cells.get((shift, key)) for key in self._keys_in(shift, cell)]
                self.cells += [(cell, each) for each in found if each]
                if not any(found):
                    self.lost_strengths.setdefault(cell.shift, []).append(cell.severity)

    def _keys_in(self, shift: Shift, cell: Cell) -> list[Hashable]:
        """The strengths of the new shift that an old cell stands for."""
        if cell.strength is None or shift.kind == "attack":
            return list(self.new.strengths_owed(shift)) or [None]
        try:
            strength = _converted(cell.severity, cell.shift.unit, shift.unit)
        except UnitError:
            return []
        # A band that was written backwards is the same band once it is put right.
        spellings = [strength, strength[::-1]] if isinstance(strength, list) else [strength]
        return [key for each in spellings if (key := shift.key_of(each)) is not None][:1]


def _paired_shifts(old: Protocol, new: Protocol) -> dict[Shift, Shift | None]:
    by_name = {_identity(shift): shift for shift in new.declared}
    pairs = {shift: by_name.get(_identity(shift)) for name, shift in old.shifts.items() if name}
    taken = set(pairs.values())
    free = {(each.kind, each.name): each for each in new.declared if each not in taken}
    free_attacks = [each for each in new.declared if each.kind == "attack" and each not in taken]
    for shift in [shift for shift, found in pairs.items() if not found]:
        if shift.kind != "attack":
            # `snr-drop` is still there once it is corrected to `snr_drop`.
            name = meant(shift.name, shift.kind) or shift.name.strip()
            pairs[shift] = free.pop((shift.kind, name), None)
        elif free_attacks:
            # An attack may have been renamed, so take the unpaired one that differs least.
            pairs[shift] = nearest = min(free_attacks, key=partial(_distance, shift))
            free_attacks.remove(nearest)
    return pairs


def _identity(shift: Shift) -> Hashable:
    """What two shifts must share to be paired: a name in any case, and being an attack or not."""
    return shift.name.casefold(), shift.kind == "attack"


def _distance(old: Shift, new: Shift) -> tuple[bool, int]:
    return not new.is_enabled, len(list(attack_changes(old, new)))


def _converted(strength: Any, unit: str, new_unit: str) -> Any:
    """A strength in the new shift's unit. Stating, dropping or correcting one changes no number."""
    if not unit or not new_unit or unit == new_unit or (is_unit(new_unit) and not is_unit(unit)):
        return strength
    if count_different_things(unit, new_unit):
        raise UnitError
    if isinstance(strength, list):
        return [_converted(edge, unit, new_unit) for edge in strength]
    number = strength_key(strength, unit)
    return convert(f"{number!r} {unit}", new_unit) if isinstance(number, float) else strength
