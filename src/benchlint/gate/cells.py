"""The cells that a model owes (must have results for), with their baselines and references."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

from benchlint.core.values import grouped
from benchlint.gate.decision import Cell
from benchlint.gate.evidence import Evidence, Measurement, ModelEvidence, Slot
from benchlint.spec.protocol import CLEAN, Limit, Protocol
from benchlint.spec.shifts import Shift

_NO_SHIFT = Shift(CLEAN, "shift", (), {})
# A split → a seed → its baseline.
_CleanBySplit = dict[str | None, dict[str | None, Measurement]]


def cells_owed(protocol: Protocol, evidence: Evidence, model: ModelEvidence) -> list[Cell]:
    """Return a model's cells. With a reference, a cell for each of its baselines comes first."""
    cells = list(_CellFinder(protocol, evidence, model).cells())
    return [*_clean_cells(cells, protocol.clean_limits), *cells]


def _clean_cells(cells: list[Cell], limits: list[Limit]) -> Iterator[Cell]:
    """Make a cell of each baseline that the cells use, to compare with the reference's."""
    clean = {
        (id(cell.clean), id(cell.reference.clean)): (cell.slot, cell.clean, cell.reference.clean)
        for cell in cells
        if cell.clean and cell.reference
    }
    has_splits = len({slot.split for slot, _, _ in clean.values()}) > 1
    has_seeds = len({slot.seed for slot, _, _ in clean.values()}) > 1
    for (_, _, split, seed), ours, theirs in clean.values():
        slot = Slot(CLEAN, None, split if has_splits else None, seed if has_seeds else None)
        reference = Cell(_NO_SHIFT, slot, None, limits, theirs or Measurement())
        yield Cell(_NO_SHIFT, slot, None, limits, ours, reference=reference)


class _Results:
    """One model's measurements, arranged for looking up."""

    def __init__(self, model: ModelEvidence) -> None:
        self.model = model
        self._by_shift = grouped((slot.shift, slot) for slot in model.measurements)
        self._by_strength = grouped((slot[:2], slot) for slot in model.measurements)
        self._given, self._clean = _by_split(model.given_clean), _by_split(model.clean)

    def slots_at(self, shift: str, strength: Hashable) -> list[Slot]:
        """Return a slot for each split and seed."""
        return self._by_strength.get((shift, strength), [])

    def splits_of(self, shift: Shift) -> set[str | None]:
        return {slot.split for slot in self._gated_slots(shift)} - {None}

    def seeds_of(self, shifts: Iterable[Shift]) -> set[str | None]:
        return {slot.seed for shift in shifts for slot in self._gated_slots(shift)} - {None}

    def with_clean(self, cell: Cell) -> Cell:
        """Give a cell its baseline. `--baseline` wins over the clean rows."""
        _, _, split, seed = cell.slot
        lone_split = self._clean if len(self._clean) == 1 else ()
        given = _matching(self._given, [split, None], seed)
        rows = _matching(self._clean, [split, None, *lone_split], seed)
        cell.clean = given or rows
        cell.clean_size = next((each.size for each in (given, rows) if each and each.size), None)
        cell.has_own_clean = split is not None and (split in self._given or split in self._clean)
        return cell

    def _gated_slots(self, shift: Shift) -> list[Slot]:
        slots = self._by_shift.get(shift.name, [])
        return [slot for slot in slots if slot.strength in shift.strengths or not shift.sweep]


def _by_split(clean: dict[Slot, Measurement]) -> _CleanBySplit:
    groups = grouped((slot.split, (slot.seed, each)) for slot, each in clean.items())
    return {split: dict(by_seed) for split, by_seed in groups.items()}


def _matching(
    clean: _CleanBySplit, splits: list[str | None], seed: str | None
) -> Measurement | None:
    """In the first split that has one, find this seed's, or one with no seed, or the only one."""
    for split in splits:
        by_seed = clean.get(split, {})
        for each_seed in seed, None, *(by_seed if len(by_seed) == 1 else ()):
            if each_seed in by_seed:
                return by_seed[each_seed]
    return None


class _CellFinder:
    """Works out which strengths, splits and seeds one model owes, and makes a cell of each."""

    def __init__(self, protocol: Protocol, evidence: Evidence, model: ModelEvidence) -> None:
        self._protocol = protocol
        self._strengths_found = evidence.strengths
        self._own = _Results(model)
        self._reference = evidence.reference and _Results(evidence.reference)

    def cells(self) -> Iterator[Cell]:
        seeds = self._seeds_owed()
        for shift in self._protocol.shifts.values():
            splits = self._splits_owed(shift)
            for strength, severity in self._strengths_owed(shift).items():
                limits = self._protocol.limits_for(shift, strength)
                slots = self._slots_owed(shift, strength, splits, seeds)
                cells = [self._cell(shift, slot, severity, limits) for slot in slots]
                # If a waiver lets an attack have no ε, each bound in the results is a cell.
                if shift.strengths:
                    self._add_sweep(cells)
                yield from cells

    def _seeds_owed(self) -> set[str | None]:
        """Return the seeds that every cell needs: those of any cell, baseline or the reference."""
        shifts = self._protocol.shifts.values()
        seeds = self._own.seeds_of(shifts)
        # A lone baseline serves every seed, whichever one it was run with.
        if len(clean_seeds := {slot.seed for slot in self._own.model.clean}) > 1:
            seeds |= clean_seeds - {None}
        # If the two models share no seed, they just label their runs differently.
        if self._reference and seeds & (theirs := self._reference.seeds_of(shifts)):
            seeds |= theirs
        return seeds

    def _splits_owed(self, shift: Shift) -> set[str | None]:
        """Return a shift's splits and, if it has any, those of the baselines and the reference."""
        if not (splits := self._own.splits_of(shift)):
            return splits
        if self._reference and splits & (theirs := self._reference.splits_of(shift)):
            splits |= theirs
        if declared := self._protocol.splits_owed(shift):
            return splits.union(declared)
        clean_splits = {slot.split for slot in self._own.model.clean} - {None}
        # A baseline for `val` may be there only for the natural axes.
        for_axes = set(self._protocol.splits) - {"test"}
        return splits | (clean_splits - for_axes) if len(clean_splits) > 1 else splits

    def _strengths_owed(self, shift: Shift) -> dict[Hashable, Any]:
        """Return the spec's strengths or, if it lists none, those of any model or override."""
        if shift.strengths:
            return shift.strengths
        named = self._strengths_found.get(shift.name, {}) | self._protocol.strengths_owed(shift)
        return {key: named[key] for key in sorted(named, key=str)} or {None: None}

    def _slots_owed(
        self, shift: Shift, strength: Hashable, splits: set[str | None], seeds: set[str | None]
    ) -> Iterator[Slot]:
        stated = self._own.slots_at(shift.name, strength)
        own_splits = {slot.split for slot in stated}
        # A row with no split stands for the whole cell, but not for an axis's declared splits.
        if shift.kind == "axis" or None not in own_splits:
            own_splits |= splits
        for split in sorted(own_splits or {None}, key=lambda split: split or ""):
            for seed in _in_order(seeds | {slot.seed for slot in stated if slot.split == split}):
                yield Slot(shift.name, strength, split, seed)

    def _add_sweep(self, gated: list[Cell]) -> None:
        """Attach the sweep's points to the cell of the same split and seed, or else the first."""
        shift, first = gated[0].shift, gated[0]
        for strength, severity in shift.sweep.items():
            if strength != first.slot.strength:
                owners = {cell.slot._replace(strength=strength): cell for cell in gated}
                limits = first.limits if strength in shift.smaller_bounds else []
                for slot in dict.fromkeys([*owners, *self._own.slots_at(shift.name, strength)]):
                    owners.get(slot, first).sweep.append(self._point(shift, slot, severity, limits))

    def _point(self, shift: Shift, slot: Slot, epsilon: float, limits: list[Limit]) -> Cell:
        point = self._cell(shift, slot, epsilon, limits)
        if epsilon == 0 and not point.measurement.values:
            # An attack with no budget leaves the clean inputs, which have no limits.
            point.limits = []
            for each in filter(None, (point, point.reference)):
                each.measurement = each.clean or Measurement()
        return point

    def _cell(self, shift: Shift, slot: Slot, severity: object, limits: list[Limit]) -> Cell:
        ours = self._own.model.measurements.get(slot) or Measurement()
        cell = self._own.with_clean(Cell(shift, slot, severity, limits, ours))
        if reference := self._reference:
            theirs = self._counterpart(reference, slot)
            cell.reference = reference.with_clean(Cell(shift, slot, severity, limits, theirs))
        return cell

    def _counterpart(self, reference: _Results, slot: Slot) -> Measurement:
        """Find the reference's result: in the same slot, else with no seed, else its only run."""
        found = reference.model.measurements
        if same := found.get(slot) or found.get(slot._replace(seed=None)):
            return same
        ours, theirs = (each.slots_at(slot.shift, slot.strength) for each in (self._own, reference))
        if len(ours) == len(theirs) == 1 and len({slot.split, theirs[0].split} - {None}) < 2:
            # Each was run once, so it does not matter what the runs are called.
            return found[theirs[0]]
        return Measurement()


def _in_order(seeds: Iterable[str | None]) -> list[str | None]:
    """Sort seeds so that 2 comes before 10. With none, there is still one cell."""
    return sorted(seeds, key=lambda seed: (len(seed or ""), seed or "")) or [None]
