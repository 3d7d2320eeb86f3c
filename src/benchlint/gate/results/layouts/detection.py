"""Which layout a table has, and the step that turns any layout into the same rows."""

from benchlint.core.phrases import show
from benchlint.core.spelling import skeleton
from benchlint.gate.evidence import SIZE
from benchlint.gate.results.layouts.glossary import KEYS, SCORE, Glossary
from benchlint.gate.results.layouts.long import long_rows
from benchlint.gate.results.layouts.rows import Rows
from benchlint.gate.results.layouts.selection import GivenKeys, RowFilter
from benchlint.gate.results.layouts.wide import cells_in_headings, wide_rows
from benchlint.gate.results.tables.stored import StoredTable
from benchlint.gate.results.tables.table import Table
from benchlint.gate.results.tables.words import joined

_MAYBE_SIZES = ("count", "total", "support", "size")
_RARELY_BLANK = ("shift", "model", "sample_id", "label", "correct", "severity")


def rows_in(
    stored: StoredTable, glossary: Glossary, row_filter: RowFilter, given_keys: GivenKeys
) -> list[Rows]:
    """Turn a table into rows, and record how in each file's log."""
    first = stored.parts[0].log
    columns_of = glossary.columns_of(first.name, stored.headings)
    defaults = given_keys.defaults[first.role]
    rarely_blank = next((columns_of[name][0] for name in _RARELY_BLANK if name in columns_of), 0)
    table = Table(stored, stored.records_with_content(rarely_blank))
    starts_with_shift = columns_of.get("shift") == [0]
    if starts_with_shift and table and "severity" in glossary.meanings(table.cell(0, 0)):
        # pandas labels two rows of headings `shift` and `severity`. The column holds no shifts.
        del columns_of["shift"]
    if "metric" in {*columns_of, *defaults} and "value" not in columns_of and SCORE in columns_of:
        # Each row's `metric` says what a column that is only called `score` holds.
        is_general = skeleton(table.headings[columns_of[SCORE][0]]) == SCORE
        columns_of["value" if is_general else SCORE] = columns_of.pop(SCORE)

    table, key_columns = row_filter.applied_to(table)
    keys = {key: joined(*map(table.words, columns_of[key])) for key in KEYS if key in columns_of}
    # The column `metric` is read only if the outcome turns out to be `value`.
    key_columns.update(*(columns_of[key] for key in keys if key != "metric"))
    columns = {ours: found[0] for ours, found in columns_of.items() if ours not in KEYS}
    whole = Rows(table, glossary, keys, columns, defaults, key_columns)
    whole = given_keys.with_path_fields(whole, first.role)
    if cells := cells_in_headings(whole):
        found, layout = list(wide_rows(whole, cells)), "one column for each cell"
    else:
        found = long_rows(whole.with_defaults())
        subject = "cell and metric" if "metric" in found[0].keys else "cell"
        layout = f"one row for each {'sample' if found[0].is_per_sample else subject}"

    read = set(key_columns)
    for rows in found:
        read.update(rows.key_columns, rows.columns.values(), rows.class_columns.values())
        read.update(columns_of.get("metric", ()) if "metric" in rows.keys else ())
    _log_choices(whole, layout, columns_of, read)
    return found


def _log_choices(
    whole: Rows, layout: str, columns_of: dict[str, list[int]], read: set[int]
) -> None:
    """Record the layout, the columns that `--column` chose, and those that were not `read`."""
    stored, glossary = whole.table.stored, whole.glossary
    choices = [
        f"`{ours}` from {' and '.join(show(stored.headings[at]) for at in found)}"
        for ours, found in columns_of.items()
        if ours in glossary.given and found[0] in read
    ]
    counts = (name for name in stored.headings if skeleton(name) in _MAYBE_SIZES)
    if SIZE not in columns_of and "sample" not in layout and (name := next(counts, None)):
        choices.append(f"no `n` (if {show(name)} counts samples, give `--column n={name}`)")
    unread = [name for at, name in enumerate(stored.headings) if name and at not in read]
    for log, _ in stored.parts:
        log.layout = layout
        log.choices += choices
        log.unread += unread
