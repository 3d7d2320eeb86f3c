"""The options that pick rows, and that fill in columns: `--where`, `--set` and `--files`."""

from collections.abc import Sequence

import numpy as np

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import listing, show
from benchlint.core.spelling import did_you_mean, skeleton
from benchlint.gate.evidence import SIZE
from benchlint.gate.results.layouts.glossary import KEYS, Glossary, no_such_column, split_option
from benchlint.gate.results.layouts.rows import Rows
from benchlint.gate.results.options import ReadingOptions
from benchlint.gate.results.tables.log import Role
from benchlint.gate.results.tables.table import Table
from benchlint.gate.results.tables.words import Words, rows_alike
from benchlint.spec.protocol import CLEAN
from benchlint.spec.strengths import strength_key


class RowFilter:
    """Applies `--where`. Values for one heading are alternatives, and every heading must hold."""

    def __init__(self, conditions: Sequence[str], glossary: Glossary) -> None:
        self._glossary = glossary
        # A heading → the values that are asked for, and those that the files have.
        self._wanted: dict[str, list[str]] = {}
        self._found: dict[str, set[str]] = {}
        self._seen: dict[str, None] = {}
        self._has_kept_rows = False
        spellings: dict[str, str] = {}
        for condition in conditions:
            heading, value = split_option("--where", "HEADING=VALUE", condition)
            heading = spellings.setdefault(skeleton(heading), heading)
            self._wanted.setdefault(heading, []).append(value)

    def applied_to(self, table: Table) -> tuple[Table, set[int]]:
        """Return the rows that are kept, and the columns that chose them."""
        self._seen |= dict.fromkeys(filter(None, table.headings))
        is_kept, columns = np.ones(len(table), bool), set()
        for heading, values in self._wanted.items():
            if (column := self._column_of(table, heading)) is not None:
                words, keys = table.words(column), set(map(strength_key, values))
                picked = {text for text in words.distinct if strength_key(text) in keys}
                is_kept &= words.mapped(picked.__contains__)
                self._found.setdefault(heading, set()).update(words.distinct)
                columns.add(column)
        if not columns:
            return table, columns
        self._has_kept_rows |= bool(is_kept.any())
        for log, rows in table.files:
            kept, total = int(is_kept[rows].sum()), rows.stop - rows.start
            log.choices.append(f"the {kept:,} of {total:,} rows that `--where` picks")
        return table.taking(np.flatnonzero(is_kept)), columns

    def _column_of(self, table: Table, wanted: str) -> int | None:
        """Find the column with this heading, or else the one that stands for it."""
        for matches in (
            [heading == wanted for heading in table.headings],
            [skeleton(heading) == skeleton(wanted) for heading in table.headings],
            [wanted in self._glossary.meanings(heading) for heading in table.headings],
        ):
            if any(matches):
                return matches.index(True)
        return None

    def refuse_unused(self) -> None:
        for heading, values in self._wanted.items():
            if heading not in self._found:
                raise no_such_column("--where", heading, self._seen)
            found = sorted(self._found[heading])
            keys = set(map(strength_key, found))
            for value in (each for each in values if strength_key(each) not in keys):
                raise BenchlintError(
                    f"no row has {show(value)} in the column {show(heading)}, as `--where` asks",
                    did_you_mean(value, found[:1000]) or f"it has {listing(found, 'and')}",
                )
        if self._wanted and not self._has_kept_rows:
            raise BenchlintError("no row meets every `--where` at once", "leave one of them out")


class GivenKeys:
    """Holds the keys that `--set` states, and gives a table those that its path states."""

    def __init__(self, options: ReadingOptions, glossary: Glossary) -> None:
        # Labels that are classes, although they look like a missing value.
        self.classes: list[str] = []
        given = {}
        for setting in options.set:
            name, value = split_option("--set", "OURS=VALUE", setting)
            if name == "class":
                self.classes.append(value)
            elif (ours := glossary.our_name("--set", name, (*KEYS, SIZE))) in glossary.axes:
                help = f"write `--set shift={glossary.axes[ours]} --set severity={value}`"
                raise BenchlintError(f"`--set` cannot give the axis {show(name)} a bucket", help)
            else:
                given[ours] = value
        self.defaults: dict[Role, dict[str, str]] = {
            "results": given,
            # A name that `--set` gives is the candidate's.
            "reference": {key: value for key, value in given.items() if key != "model"},
            "baseline": {"shift": CLEAN},
        }
        self._pattern = glossary.pattern("--files", options.files) if options.files else None

    def with_path_fields(self, rows: Rows, role: Role) -> Rows:
        """Add the fields of `--files` as keys. A file that has a column as well must agree."""
        pattern, table = self._pattern, rows.table
        if not pattern or role == "baseline":
            return rows
        if role == "reference" and rows.keys.keys() & pattern.fields:
            return rows
        of_files, sizes = [], []
        for log, span in table.files:
            # A table in memory has no path, and no checksum.
            fields = pattern.match_end_of(log.name) if log.sha256 else {}
            if not fields and role == "results" and set(pattern.fields) - rows.keys.keys():
                raise BenchlintError(
                    f"{log.name} does not fit the `--files` pattern {show(pattern.text)}",
                    "make the pattern fit every file, with `*` for any part that means nothing",
                )
            log.choices += (f"`{key}` as {show(fields[key])} from its path" for key in fields)
            of_files.append(fields)
            sizes.append(span.stop - span.start)
        for key in dict.fromkeys(pattern.fields):
            texts = Words.of(fields.get(key, "") for fields in of_files)
            if any(texts.distinct):
                paths = Words(texts.distinct, np.repeat(texts.codes, sizes))
                rows = rows.with_key(key, _agreed(rows, key, paths) if key in rows.keys else paths)
        return rows


def _agreed(rows: Rows, key: str, paths: Words) -> Words:
    """Merge a key's column with what the paths state, and refuse a row in which they differ."""
    groups, texts = rows_alike(paths, rows.keys[key]), []
    for group in groups:
        in_path, in_row = paths.at(group[0]), rows.keys[key].at(group[0])
        if in_path and in_row and strength_key(in_path) != strength_key(in_row):
            message = f"`{key}` is {show(in_row)} here, but {show(in_path)} in the file's path"
            help = f"put `*` in place of `{{{key}}}` in `--files`, or correct the file"
            raise rows.table.refusal(group[0], message, help)
        texts.append(in_row or in_path)
    return Words.of_groups(groups, texts)
