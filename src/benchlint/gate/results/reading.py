"""The files on the command line to evidence."""

import os
from collections.abc import Mapping, Sequence

from benchlint.errors import CannotRun
from benchlint.gate.evidence import Evidence, Measurement, Scale
from benchlint.gate.metrics import exact
from benchlint.gate.protocol import BASELINE, Protocol
from benchlint.gate.results.formats import open_table
from benchlint.gate.results.headings import Headings
from benchlint.gate.results.layouts import read_layout
from benchlint.gate.results.ledger import Address, Entry, Ledger
from benchlint.gate.results.quantities import measured
from benchlint.gate.results.table import Table
from benchlint.phrases import listing, show
from benchlint.spelling import did_you_mean
from benchlint.units.quantities import parse_number


def read_evidence(
    protocol: Protocol,
    files: Sequence[str],
    baseline: str | None,
    model: str | None,
    mappings: Sequence[str],
) -> Evidence:
    headings, ledger = Headings(mappings), Ledger(protocol, model)

    def recognise(cells: Sequence[str]) -> int:
        ours = set(map(headings.meaning, cells)) - {None}
        return max(len(ours), sum(bool(protocol.shift_named(cell)) for cell in cells[1:]))

    given: Mapping[str | None, Measurement] = {}
    for file in {os.path.realpath(file): file for file in files}.values():
        with open_table(file, recognise) as table:
            read_layout(table, headings.columns(table.file, table.headings), ledger)
    if baseline is not None and (number := _as_accuracy(baseline)):
        given = {None: number}
    elif baseline is not None:
        with open_table(baseline, recognise) as table:
            given = _baselines(table, headings.columns(table.file, table.headings), ledger)
    headings.refuse_unused()
    if model and model.casefold() not in ledger.models:
        names = [name for name in ledger.models.values() if name]
        help = did_you_mean(model, names) or f"they have {listing(names, 'and')}"
        raise CannotRun(f"the results have no model {show(model)}", help)
    evidence = ledger.evidence()
    for each in evidence.models:
        if given and each.name is None and len(given) > 1:
            message = f"{baseline} has several models, but the results name none"
            raise CannotRun(message, "say whose they are with `--model NAME`")
        name = each.name.casefold() if each.name else next(iter(given), None)
        each.given_baseline = given.get(name, given.get(None))
    return evidence


def _as_accuracy(text: str) -> Measurement | None:
    number = parse_number(text.removesuffix("%").replace(",", "."))
    if number is None:
        return None
    if not 0 <= number <= 100:
        raise CannotRun(f"`--baseline` must be a fraction or a per cent, but it is {show(text)}")
    divisor = 100 if number > 1 or text.endswith("%") else 1
    return Measurement(values={"accuracy": exact(number) / divisor})


def _baselines(
    table: Table, columns: Mapping[str, int], ledger: Ledger
) -> dict[str | None, Measurement]:
    """By the model's name in any letter case."""
    if "accuracy" not in columns or not len(table):
        help = "give it the headings `model,accuracy`, and a row for each model"
        raise CannotRun(f"the baseline {table.file} has no `accuracy`", help)
    names, shifts = (table.words(columns.get(name)) for name in ("model", "shift"))
    table.refuse_any(
        shifts.mapped(lambda shift: bool(shift) and not Protocol.is_baseline(shift)),
        lambda row: f"a baseline cannot be under the shift {show(shifts.at(row))}",
        "name this file with the results instead",
    )
    found = {
        name: measured(table, name, [columns[name]])
        for name in ("accuracy", "n")
        if name in columns
    }
    ledger.scales.append(Scale(table.file, "accuracy", found["accuracy"].is_per_cent))
    entries: dict[str | None, Entry] = {}
    for row in range(len(table)):
        name = names.at(row)
        if not name and any(names.distinct):
            raise table.refuse(row, "this row has no `model`")
        entry = entries.setdefault(
            name.casefold() or None, Entry(Address(name, name or BASELINE, "", None))
        )
        for metric, values in found.items():
            if not values.is_blank[0, row]:
                entry.add_value(metric, values.exactly(row), table, row)
    return {name: entry.measurement for name, entry in entries.items()}
