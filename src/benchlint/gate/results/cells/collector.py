"""Sorts rows into the spec's cells, and lists those that belong to none."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from benchlint.core.phrases import show
from benchlint.gate.arrays import Flags, Integers
from benchlint.gate.evidence import Slot, Strengths, Ungated
from benchlint.gate.results.cells.addresses import Address, addresses_in
from benchlint.gate.results.cells.entries import Entry
from benchlint.gate.results.cells.models import GatheredModel
from benchlint.gate.results.cells.roster import Roster
from benchlint.gate.results.layouts.glossary import SCORE, Glossary
from benchlint.gate.results.layouts.naming import is_total, is_ungated_metric
from benchlint.gate.results.layouts.rows import Rows
from benchlint.gate.results.tables.table import Table
from benchlint.gate.results.tables.words import NO_SEVERITY, rows_alike
from benchlint.spec.protocol import CLEAN


class Placement(NamedTuple):
    """Where the rows of one table went."""

    # The rows that are in a cell.
    gated: Flags
    # Those whose values show the scale: these, and any of a shift that the spec does not declare.
    counted: Flags
    groups: list[tuple[Entry, Integers]]


class Collector:
    def __init__(self, glossary: Glossary) -> None:
        self._glossary, self._names = glossary, glossary.names
        self.strengths: Strengths = {}
        self.ungated: dict[tuple[str, str], Ungated] = {}

    def place(self, rows: Rows, roster: Roster) -> Placement:
        (gated, counted), groups = np.zeros((2, len(rows.table)), bool), []
        for address, group in addresses_in(rows):
            if address.is_total_or_note:
                self._list_as_ungated(show(address.model or str(address)), rows.table, group)
            elif address.metric is None or self._is_read(address.metric, rows, group):
                if found := list(self._entries(roster, address, rows, group)):
                    groups += found
                    gated[group] = counted[group] = True
                elif not (is_total(address.shift) or is_ungated_metric(address.shift)):
                    counted[group] = True
        return Placement(gated, counted, groups)

    def _is_read(self, written: str, rows: Rows, group: Integers) -> bool:
        """Whether the gate reads a metric. The rows of any other are listed."""
        self._glossary.record_seen([written])
        metric = self._glossary.metric_named(written)
        if metric == SCORE or (metric and not rows.is_per_sample):
            return True
        is_known = bool(metric) or is_ungated_metric(written)
        self._list_as_ungated(f"the metric {show(written)}", rows.table, group, is_known)
        return False

    def _entries(
        self, roster: Roster, address: Address, rows: Rows, group: Integers
    ) -> Iterator[tuple[Entry, Integers]]:
        """Yield the entry of some rows with one address, if they have one, and of their slices."""
        table, names = rows.table, self._names
        slot = self._slot(address)
        if slot is None:
            self._refuse_if_misplaced(address, table, group[0])
        elif address.model == "":
            raise table.refusal(group[0], "this row has no `model`", "fill it in on every row")
        model = roster.model_of(address.model, table, group[0])
        if model and slot:
            yield model.entry(slot, address.attack_on(slot, names), str(address)), group
            if slot.shift == CLEAN:
                yield from self._slices(model, address, rows, group)
            elif address.may_serve_as_clean(slot, names):
                model.clean_substitutes.add(slot)
        elif model or address.model == "":
            is_known = is_ungated_metric(address.shift) or names.is_disabled(address.shift)
            self._list_as_ungated(show(str(address)), table, group, is_known)

    def _slot(self, address: Address) -> Slot | None:
        """Return the address's slot, and record its strength as one that every model needs."""
        slot = address.slot(self._names)
        if slot and slot.shift != CLEAN:
            strengths = self.strengths.setdefault(slot.shift, {})
            strengths.setdefault(slot.strength, address.severity or "")
        return slot

    def _refuse_if_misplaced(self, address: Address, table: Table, row: int) -> None:
        if not address.shift:
            raise table.refusal(row, "this row has no `shift`", "fill it in on every row")
        shift, severity = map(self._glossary.meanings, (address.shift, address.severity or ""))
        if "shift" in shift or (shift and severity):
            raise table.refusal(row, "these headings differ from the first", "keep the files apart")

    def _slices(
        self, model: GatheredModel, clean: Address, rows: Rows, group: Integers
    ) -> Iterator[tuple[Entry, Integers]]:
        """Put clean samples into the buckets that a column named after an axis gives them."""
        for name, column in rows.columns_among(*self._glossary.axes).items():
            axis, buckets = self._glossary.axes[name], rows.table.taking(group).words(column)
            for some in rows_alike(buckets):
                address = clean._replace(shift=axis, severity=buckets.at(some[0]))
                if address.severity in NO_SEVERITY:
                    continue
                if (slot := self._slot(address)) and slot.shift != CLEAN:
                    entry = Entry(self._names.protocol, str(address))
                    yield model.slices.setdefault(slot, entry), group[some]
                else:
                    self._list_as_ungated(show(str(address)), rows.table, group[some])

    def _list_as_ungated(
        self, what: str, table: Table, group: Integers, is_known: bool = False
    ) -> None:
        key = table.file_of(group[0]), what
        listed = self.ungated.get(key) or Ungated(*key, table.place(group[0]), 0, not is_known)
        self.ungated[key] = listed._replace(rows=listed.rows + len(group))
