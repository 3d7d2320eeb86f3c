"""Sorts rows into the spec's cells, and lists those that belong to none."""

from dataclasses import dataclass, field

import numpy as np

from benchlint.core.phrases import show
from benchlint.gate.arrays import Flags, Integers
from benchlint.gate.evidence import CLEAN, Slot, Strengths, Ungated
from benchlint.gate.results.cells.addresses import Address, addresses_in
from benchlint.gate.results.cells.entries import Entry
from benchlint.gate.results.cells.models import GatheredModel
from benchlint.gate.results.layouts.headings import SCORE, Headings, axis_column
from benchlint.gate.results.layouts.naming import folded, is_only_watched, is_total
from benchlint.gate.results.layouts.rows import Rows
from benchlint.gate.results.tables.table import Table, without_per_cent
from benchlint.gate.results.tables.words import NO_SEVERITY, rows_alike


@dataclass
class Placement:
    """Where the rows of one table went."""

    # The rows that are in a cell.
    gated: Flags
    # Those whose values show the scale, which include a shift that the spec does not declare.
    counted: Flags
    # Those whose column `metric` has a `%`.
    signed: Flags
    groups: list[tuple[Entry, Integers]] = field(default_factory=list)
    # Where there is a column `metric`, the rows of each.
    of_metric: dict[str, Flags] = field(default_factory=dict)


class Collector:
    def __init__(self, headings: Headings, nameless: str | None, wanted: set[str] | None) -> None:
        """`nameless` is the model of rows that name none. Only `wanted` models are gathered."""
        self._headings, self._names = headings, headings.names
        self._protocol = headings.names.protocol
        self._nameless, self._wanted = nameless, wanted
        # By the name in lower case.
        self.models: dict[str | None, GatheredModel] = {}
        self.strengths: Strengths = {}
        self.ungated: dict[tuple[str, str], Ungated] = {}
        self.nameless_file: str | None = None

    def place(self, rows: Rows) -> Placement:
        placed = Placement(*np.zeros((3, len(rows.table)), bool))
        for address, group in addresses_in(rows):
            if address.is_total_or_note:
                self._pass_over(show(address.model or str(address)), rows.table, group, True)
            elif self._is_of_a_metric_read(address, rows, group, placed):
                placed.counted[group] = not (
                    is_total(address.shift) or is_only_watched(address.shift)
                )
                self._place(address, rows, group, placed)
        return placed

    def _is_of_a_metric_read(
        self, address: Address, rows: Rows, group: Integers, placed: Placement
    ) -> bool:
        if (written := address.metric) is None:
            return True
        metric = self._headings.metric_in_row(written)
        if metric is None or (rows.is_per_sample and metric != SCORE):
            is_known = bool(metric) or is_only_watched(written)
            self._pass_over(f"the metric {show(written)}", rows.table, group, not is_known)
            return False
        if metric not in placed.of_metric:
            placed.of_metric[metric] = np.zeros(len(rows.table), bool)
        placed.of_metric[metric][group] = True
        placed.signed[group] = without_per_cent(written) != written
        return True

    def _place(self, address: Address, rows: Rows, group: Integers, placed: Placement) -> None:
        table, names = rows.table, self._names
        slot = self._slot(address)
        if slot is None:
            self._refuse_if_misplaced(address, table, group[0])
        elif address.model == "":
            raise table.refusal(group[0], "this row has no `model`", "fill it in on every row")
        model = self._model(address, table, group[0])
        if model and slot:
            entry = model.entry(slot, address.attack_on(slot, names), str(address))
            placed.groups.append((entry, group))
            placed.gated[group] = True
            if address.may_serve_as_clean(slot, names):
                model.stand_ins.add(slot)
            if slot.shift == CLEAN:
                self._slice(model, address, rows, group, placed)
        elif model or address.model == "":
            is_known = is_only_watched(address.shift) or names.is_disabled(address.shift)
            self._pass_over(show(str(address)), table, group, not is_known)

    def _slot(self, address: Address) -> Slot | None:
        """The address's slot, whose strength every model then owes."""
        slot = address.slot(self._names)
        if slot and slot.shift != CLEAN:
            self.strengths.setdefault(slot.shift, {}).setdefault(
                slot.strength, address.severity or ""
            )
        return slot

    def _refuse_if_misplaced(self, address: Address, table: Table, row: int) -> None:
        if not address.shift:
            raise table.refusal(row, "this row has no `shift`", "fill it in on every row")
        meanings = self._headings.meanings
        if "shift" in meanings(address.shift) or (
            meanings(address.shift) and meanings(address.severity or "")
        ):
            raise table.refusal(row, "these headings differ from the first", "keep the files apart")

    def _model(self, address: Address, table: Table, row: int) -> GatheredModel | None:
        """None for a model that is not wanted. Its name is still recorded."""
        name = self._nameless if address.model is None else address.model
        if name == "":
            return None
        if name is None and not self.nameless_file:
            self.nameless_file = table.file_of(row)
        key = name and folded(name)
        if key not in self.models:
            self.models[key] = GatheredModel(self._protocol, name)
        return self.models[key] if self._wanted is None or key in self._wanted else None

    def _slice(
        self, model: GatheredModel, clean: Address, rows: Rows, group: Integers, placed: Placement
    ) -> None:
        """Put clean samples into the buckets that a column named after an axis gives them."""
        for axis in self._names.axes:
            if (column := rows.columns.get(axis_column(axis.name))) is None:
                continue
            buckets = rows.table.taking(group).words(column)
            for some in rows_alike([buckets]):
                address = clean._replace(shift=axis.name, severity=buckets.at(some[0]))
                if address.severity in NO_SEVERITY:
                    continue
                if (slot := self._slot(address)) and slot.shift != CLEAN:
                    entry = model.slices.setdefault(slot, Entry(self._protocol, str(address)))
                    placed.groups.append((entry, group[some]))
                else:
                    self._pass_over(show(str(address)), rows.table, group[some], True)

    def _pass_over(self, what: str, table: Table, group: Integers, is_undeclared: bool) -> None:
        key = table.file_of(group[0]), what
        known = self.ungated.get(key) or Ungated(*key, table.place(group[0]), 0, is_undeclared)
        self.ungated[key] = known._replace(rows=known.rows + len(group))
