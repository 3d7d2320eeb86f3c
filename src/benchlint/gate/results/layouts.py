"""The four layouts of results."""

from collections.abc import Iterator, Mapping

import numpy as np

from benchlint.errors import CannotRun
from benchlint.gate.evidence import Scale
from benchlint.gate.metrics import Flags, Integers
from benchlint.gate.results.headings import METRICS, our_name
from benchlint.gate.results.ledger import Address, Ledger
from benchlint.gate.results.quantities import measured
from benchlint.gate.results.samples import read_samples
from benchlint.gate.results.table import Table
from benchlint.phrases import listing, show


def read_layout(table: Table, columns: Mapping[str, int], ledger: Ledger) -> None:
    is_long = {"metric", "value"} <= columns.keys()
    is_per_sample = {"label", "prediction"} <= columns.keys()
    is_wide = bool(columns.keys() & {"accuracy", "ece", "brier"})
    if "shift" not in columns and any(map(ledger.protocol.shift_named, table.headings[1:])):
        _by_model(table, ledger)
    elif not {"shift", "severity"} <= columns.keys() or not (is_long or is_per_sample or is_wide):
        raise _unknown_layout(table, columns)
    elif not len(table):
        return
    elif is_per_sample:
        samples = read_samples(table, columns, ledger)
        for address, rows in _groups(table, columns):
            if entry := ledger.entry(address, table, int(rows[0]), len(rows)):
                entry.add_samples(samples.taking(rows), table, rows)
    else:
        _summaries(table, columns, ledger, is_long)


def _unknown_layout(table: Table, columns: Mapping[str, int]) -> CannotRun:
    pairs = ("shift", "severity"), ("metric", "value"), ("label", "prediction")
    absent = [name for name in pairs[0] if name not in columns]
    halves = [b if a in columns else a for a, b in pairs[1:] if (a in columns) != (b in columns)]
    lacking = (absent or halves or ["accuracy"])[0]
    found = listing(filter(None, table.headings), "and")
    return CannotRun(
        f"{table.file} has no column `{lacking}`; it has {found}",
        f"name the column with `--column {lacking}=HEADING`",
    )


def _groups(table: Table, columns: Mapping[str, int]) -> Iterator[tuple[Address, Integers]]:
    """The rows of each address, in the order of the file."""
    keys = [table.words(columns.get(name)) for name in Address._fields]
    order = np.lexsort([words.codes for words in keys])
    changes = np.any([np.diff(words.codes[order]) != 0 for words in keys], axis=0)
    has_models, has_splits = (any(keys[at].distinct) for at in (0, 3))
    for rows in sorted(np.split(order, np.flatnonzero(changes) + 1), key=lambda rows: rows[0]):
        model, shift, severity, split = (words.at(rows[0]) for words in keys)
        yield (
            Address(model if has_models else None, shift, severity, split if has_splits else None),
            rows,
        )


def _summaries(table: Table, columns: Mapping[str, int], ledger: Ledger, is_long: bool) -> None:
    found = [(name, measured(table, name, [columns[name]])) for name in METRICS if name in columns]
    is_read = np.ones(len(table), bool)
    if is_long:
        names = table.words(columns["metric"])
        meanings = names.mapped(lambda name: our_name(name) or "")
        is_read = np.isin(meanings, METRICS)
        for metric in METRICS:
            label = "".join(name for name in names.distinct if our_name(name) == metric)
            if label:
                found.append(
                    (metric, measured(table, metric, [columns["value"]], meanings == metric, label))
                )
        for row in map(int, np.flatnonzero(~is_read)):
            ledger.pass_over(f"the metric {show(names.at(row))}", table, row, 1)
    for metric, values in found:
        if metric in ("accuracy", "ece") and not values.is_blank.all():
            ledger.scales.append(Scale(table.file, metric, values.is_per_cent))
    for address, rows in _groups(table, columns):
        entry = ledger.entry(address, table, int(rows[0]), int(is_read[rows].sum()))
        for row in map(int, rows if entry else ()):
            for metric, values in found:
                if entry and not values.is_blank[0, row]:
                    entry.add_value(metric, values.exactly(row), table, row)


def _by_model(table: Table, ledger: Ledger) -> None:
    """RobustBench's table: a row of shifts, a row of severities, then a row for each model."""
    names = table.words(0)
    if not len(table) or (names.at(0) and our_name(names.at(0)) not in ("model", "severity")):
        help = "put each column's severity below its shift, and leave the first cell empty"
        raise CannotRun(f"{table.file} has a row of shifts, but no row of severities", help)
    cells = {at: table.words(at) for at in range(1, len(table.headings))}
    shifts: dict[int, str] = {}
    for at, words in cells.items():
        if any(words.distinct):
            # A spreadsheet saves merged cells as one heading and blanks.
            shifts[at] = table.headings[at] or (shifts.get(at - 1, "") if words.at(0) else "")
    repeats: Flags = np.all([words.codes == 0 for words in cells.values()], axis=0)
    is_blank: Flags = np.all([words.mapped(len) == 0 for words in cells.values()], axis=0)
    is_heading = names.mapped(lambda name: our_name(name) == "model") & is_blank
    is_model = ~(repeats & (names.codes == 0)) & ~is_heading
    if not shifts:
        return
    values = measured(table, "accuracy", list(shifts), is_model)
    ledger.scales.append(Scale(table.file, "accuracy", values.is_per_cent))
    for row in map(int, np.flatnonzero(is_model)):
        for index, (at, shift) in enumerate(shifts.items()):
            entry = ledger.entry(Address(names.at(row), shift, cells[at].at(0), None), table, row)
            if entry and not values.is_blank[index, row]:
                entry.add_value("accuracy", values.exactly(row, index), table, row)
