"""Which layout a table has, and the step that turns any layout into the same rows."""

from benchlint.core.phrases import show
from benchlint.core.spelling import skeleton
from benchlint.gate.evidence import SIZE
from benchlint.gate.results.layouts.glossary import KEYS, SCORE, Glossary
from benchlint.gate.results.layouts.long import long_rows
from benchlint.gate.results.layouts.rows import Rows
from benchlint.gate.results.layouts.selection import Filler, Filter
from benchlint.gate.results.layouts.wide import cells_in_headings, wide_rows
from benchlint.gate.results.tables.stored import Stored
from benchlint.gate.results.tables.table import Table
from benchlint.gate.results.tables.words import joined

_MAYBE_SIZES = ("count", "total", "support", "size")
_SELDOM_BLANK = ("shift", "model", "sample_id", "label", "correct", "severity")


def rows_in(stored: Stored, glossary: Glossary, filter: Filter, filler: Filler) -> list[Rows]:
    """Turn a table into rows, and tell each file's account how."""
    first = stored.parts[0].account
    claims, defaults = glossary.claims(first.name, stored.headings), filler.defaults[first.role]
    seldom_blank = next((claims[name][0] for name in _SELDOM_BLANK if name in claims), 0)
    table = Table(stored, stored.records_with_content(seldom_blank))
    if claims.get("shift") == [0] and table and "severity" in glossary.meanings(table.cell(0, 0)):
        # This is no column of shifts: pandas has named the two rows of headings.
        del claims["shift"]
    if "metric" in {*claims, *defaults} and "value" not in claims and SCORE in claims:
        # Each row's `metric` says what a column that is only called `score` holds.
        is_general = skeleton(table.headings[claims[SCORE][0]]) == SCORE
        claims["value" if is_general else SCORE] = claims.pop(SCORE)

    table, spent = filter.applied_to(table)
    keys = {key: joined(*map(table.words, claims[key])) for key in KEYS if key in claims}
    # The column `metric` is read only if the outcome turns out to be `value`.
    spent.update(*(claims[key] for key in keys if key != "metric"))
    columns = {ours: found[0] for ours, found in claims.items() if ours not in KEYS}
    whole = Rows(table, glossary, keys, columns, defaults, spent)
    whole = filler.with_path_fields(whole, first.role)
    if cells := cells_in_headings(whole):
        found, layout = list(wide_rows(whole, cells)), "one column for each cell"
    else:
        found = long_rows(whole.with_defaults())
        subject = "cell and metric" if "metric" in found[0].keys else "cell"
        layout = f"one row for each {'sample' if found[0].is_per_sample else subject}"

    read = set(spent)
    for rows in found:
        read.update(rows.spent, rows.columns.values(), rows.class_columns.values())
        read.update(claims.get("metric", ()) if "metric" in rows.keys else ())
    _account_for(whole, layout, claims, read)
    return found


def _account_for(whole: Rows, layout: str, claims: dict[str, list[int]], read: set[int]) -> None:
    """Record the layout, the columns that `--column` chose, and those that were not `read`."""
    stored, glossary = whole.table.stored, whole.glossary
    choices = [
        f"`{ours}` from {' and '.join(show(stored.headings[at]) for at in found)}"
        for ours, found in claims.items()
        if ours in glossary.given and found[0] in read
    ]
    counts = (name for name in stored.headings if skeleton(name) in _MAYBE_SIZES)
    if SIZE not in claims and "sample" not in layout and (name := next(counts, None)):
        choices.append(f"no `n` (if {show(name)} counts samples, give `--column n={name}`)")
    unread = [name for at, name in enumerate(stored.headings) if name and at not in read]
    for account, _ in stored.parts:
        account.layout = layout
        account.choices += choices
        account.unread += unread
