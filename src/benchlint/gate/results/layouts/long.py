"""Tables in which each row names its own cell."""

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import show
from benchlint.gate.evidence import SIZE
from benchlint.gate.results.layouts.glossary import LABELS, SCORE
from benchlint.gate.results.layouts.missing import lacks_severity, no_such_columns
from benchlint.gate.results.layouts.rows import Rows, with_outcome
from benchlint.spec.protocol import CLEAN


def long_rows(whole: Rows) -> list[Rows]:
    """Return the table's rows, and then the baseline's from any column that `--clean` names."""
    rows, names = with_outcome(whole), whole.glossary.names
    shifts = names.protocol.shifts.values()
    has_buckets = rows.columns_among(*rows.glossary.axes)
    if "shift" not in rows.keys and has_buckets and len(shifts) == len(names.axes):
        # The spec has no other shift that these rows could be under.
        rows = rows.with_key("shift", CLEAN)
    lacking = [] if "shift" in rows.keys else ["shift"]
    named = shifts if lacking else map(names.shift, rows.keys["shift"].distinct)
    if "severity" not in rows.keys and lacks_severity(rows, named):
        lacking.append("severity")
    if lacking or not rows.outcome:
        raise no_such_columns(whole, lacking)
    return [rows] + [
        _clean_rows(rows, at)
        for at, heading in enumerate(rows.table.headings)
        if names.is_given_as_clean(heading) and at not in rows.columns.values()
    ]


def _clean_rows(rows: Rows, column: int) -> Rows:
    """Make the baseline's rows from a column that gives the clean result beside each other one."""
    if rows.is_per_sample and "sample_id" not in rows.columns:
        raise BenchlintError(
            f"{rows.table.name} has a clean result beside each sample, but no `sample_id`",
            "name the column of ids with `--column sample_id=HEADING`",
        )
    rows.table.note(f"the baseline from {show(rows.table.headings[column])}")
    name = next(
        (each for each in ("prediction", "correct", "value") if each in rows.outcome), SCORE
    )
    return rows._replace(
        keys={key: rows.keys[key] for key in rows.keys.keys() - {"severity", "attack", SIZE}},
        columns=rows.columns_among("sample_id", "label", "weight") | {name: column},
        outcome=LABELS if name in LABELS else (name,),
        class_columns={},
    ).with_key("shift", CLEAN)
