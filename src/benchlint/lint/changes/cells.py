"""Which cells of the old protocol the new one still has, and which are gone or owe less."""

from collections.abc import Hashable, Iterator
from typing import Any

from benchlint.core.phrases import listing, show
from benchlint.lint.changes.attacks import attack_changes
from benchlint.lint.changes.change import Change
from benchlint.spec.protocol import Cell, Protocol
from benchlint.spec.shifts import NATURAL, Shift
from benchlint.spec.strengths import strength_key, strength_text
from benchlint.spec.vocabulary import meant
from benchlint.units.quantities import convert
from benchlint.units.registry import UnitError, count_different_things, is_unit


class Matching:
    """Pairs the shifts and the cells of two protocols."""

    def __init__(self, old: Protocol, new: Protocol) -> None:
        self.old, self.new = old, new
        by_name = {_identity(shift): shift for shift in new.declared}
        self.shifts: dict[Shift, Shift | None] = {
            shift: by_name.get(_identity(shift)) for name, shift in old.shifts.items() if name
        }
        self._match_respelt_shifts()
        self._match_renamed_attacks()
        new_cells = {(cell.shift, cell.strength): cell for cell in new.cells}
        # Each old cell that is still there, with the new one.
        self.cells: list[tuple[Cell, Cell]] = []
        self._gone: dict[Shift, list[Any]] = {}
        for cell in old.cells:
            shift = self.shifts.get(cell.shift)
            if shift and shift.is_enabled:
                found = [new_cells.get((shift, key)) for key in self._keys_in(shift, cell)]
                self.cells += [(cell, each) for each in found if each]
                if not any(found):
                    self._gone.setdefault(cell.shift, []).append(cell.severity)

    def _match_respelt_shifts(self) -> None:
        """`snr-drop` is still there once it is corrected to `snr_drop`."""
        taken = set(self.shifts.values())
        free = {(each.kind, each.name): each for each in self.new.declared if each not in taken}
        for old, new in self.shifts.items():
            if not new and old.kind != "attack":
                name = meant(old.name, old.kind)
                self.shifts[old] = free.pop((old.kind, name or old.name.strip()), None)

    def _match_renamed_attacks(self) -> None:
        """An attack is what it does, so one under another name is the one that is most like it."""
        taken = set(self.shifts.values())
        free = [each for each in self.new.declared if each.kind == "attack" and each not in taken]
        for old, new in self.shifts.items():
            if old.kind == "attack" and not new and free:
                best = min(free, key=lambda new: (not new.is_enabled, _weakness_count(old, new)))
                self.shifts[old] = best
                free.remove(best)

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

    def changes(self) -> Iterator[Change]:
        for old, new in self.shifts.items():
            subject = f"the {old.kind} {show(old.name)}"
            if not new:
                path = old.path[:2] if old.kind == "axis" else old.path[:1]
                yield Change("CHANGE.CELLS", path, f"{subject} is gone; {_extent(old)}")
            elif not new.is_enabled:
                message = f"{subject} is turned off, but `enabled` was `true`"
                yield Change("CHANGE.CELLS", (*new.path, "enabled"), message)
            else:
                if gone := self._gone.get(old):
                    message = f"{subject} is no longer tested at {_listed(gone, old.unit, 'or')}"
                    yield Change("CHANGE.CELLS", new.strengths_path, message)
                if old.kind == new.kind == "attack":
                    yield from attack_changes(old, new)
        yield from dict.fromkeys(self._fewer_samples())
        gone_splits = [split for split in self.old.splits if split not in self.new.splits]
        if gone_splits and any(cell.shift.kind == "axis" for cell, _ in self.cells):
            message = f"the natural axes are no longer tested on {listing(gone_splits)}"
            yield Change("CHANGE.CELLS", (NATURAL, "splits"), message)

    def _fewer_samples(self) -> Iterator[Change]:
        for old, new in self.cells:
            before, now = old.shift.samples_at(old.strength), new.shift.samples_at(new.strength)
            if before == now or (before is not None and now is not None and now > before):
                continue
            if new.shift.kind != "axis":
                subject, path = show(new.shift.name), (*new.shift.path, "samples")
            elif before is not None:
                subject, path = show(new.severity), (*new.shift.strengths_path, new.severity)
            else:
                continue
            message = f"{subject} owes {_samples(now)}, but owed {_samples(before)}"
            yield Change("CHANGE.SAMPLES", path, message)


def _identity(shift: Shift) -> Hashable:
    """Results name a shift in any letter case. A shift cannot stand in for an attack."""
    return shift.name.casefold(), shift.kind == "attack"


def _weakness_count(old: Shift, new: Shift) -> int:
    return sum(1 for _ in attack_changes(old, new))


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


def _extent(shift: Shift) -> str:
    if not shift.strengths:
        return "it was tested before"
    return f"it was tested at {_listed(list(shift.strengths.values()), shift.unit, 'and')}"


def _listed(strengths: list[Any], unit: str, conjunction: str) -> str:
    text = listing(map(strength_text, strengths), conjunction)
    return f"{text} (in {show(unit)})" if unit else text


def _samples(number: int | None) -> str:
    return "as many samples as the baseline has" if number is None else f"{number} samples"
