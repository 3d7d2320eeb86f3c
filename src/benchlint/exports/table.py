"""The table of everything to measure. Filled in, it is a results file."""

import csv
from collections.abc import Iterator
from io import StringIO
from itertools import product
from typing import Any

from benchlint.spec.protocol import CLEAN, Protocol
from benchlint.spec.scores import ECE
from benchlint.spec.shifts import Shift
from benchlint.units.quantities import parse_number

# A spreadsheet runs a cell that starts with one of these as a formula.
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_csv(protocol: Protocol) -> str:
    rows = [{"shift": CLEAN}]
    rows += (row for shift in protocol.shifts.values() for row in _rows_of(shift, protocol))
    headings = ["shift", "severity"]
    headings += (name for name in ("split", "attack") if any(row.get(name) for row in rows))
    if protocol.decide_by == "interval" and protocol.score.is_right_or_wrong:
        headings.append("n")
    if any(limit.metric is ECE for cell in protocol.cells for limit in cell.limits):
        headings.append(ECE.name)
    headings.append(protocol.score.name if protocol.score.is_known else "score")
    writer = csv.writer(table := StringIO(), lineterminator="\n")
    writer.writerow(headings)
    writer.writerows([_as_text(row.get(name)) for name in headings] for row in rows)
    return table.getvalue()


def _rows_of(shift: Shift, protocol: Protocol) -> Iterator[dict[str, Any]]:
    # An attack with an ε of 0 leaves the clean inputs, which have their row.
    sweep = {key: bound for key, bound in shift.sweep.items() if bound}
    strengths = list((sweep | protocol.strengths_owed(shift)).values())
    splits = owed if len(owed := protocol.splits_owed(shift)) > 1 else []
    for row in product([shift.name], strengths or [""], splits or [""], shift.ensemble or [""]):
        yield dict(zip(("shift", "severity", "split", "attack"), row, strict=True))


def _as_text(value: object) -> str:
    text = "-".join(map(str, value)) if isinstance(value, list) else str(value)
    if text.startswith(_FORMULA_STARTS) and ("/" in text or parse_number(text) is None):
        return f"'{text}"
    return "" if value is None else text
