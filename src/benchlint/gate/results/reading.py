"""Files and tables of results to evidence.

Each input is stored as text, turned into the same rows whatever its layout, and sorted into the
spec's cells. Its numbers are added to the cells only once every input's scale is known.
"""

import os
from collections.abc import Callable, Sequence

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import show
from benchlint.gate.evidence import Evidence, ModelEvidence
from benchlint.gate.results import given_clean
from benchlint.gate.results.cells.collector import Collector
from benchlint.gate.results.cells.roster import Roster
from benchlint.gate.results.formats.files import read_file, refuse_unknown_encoding
from benchlint.gate.results.formats.in_memory import read_in_memory
from benchlint.gate.results.layouts.detection import rows_in
from benchlint.gate.results.layouts.glossary import Glossary
from benchlint.gate.results.layouts.rows import Rows
from benchlint.gate.results.layouts.selection import GivenKeys, RowFilter
from benchlint.gate.results.options import ReadingOptions
from benchlint.gate.results.tables.log import ReadingLog, Role
from benchlint.gate.results.tables.numbers import is_number_text
from benchlint.gate.results.tables.staging import Stage, open_stage
from benchlint.gate.results.values.samples import SampleIds, read_samples
from benchlint.gate.results.values.scales import Unscaled, settle_scales
from benchlint.gate.results.values.summaries import read_summaries
from benchlint.spec.protocol import Protocol

_Progress = Callable[[str], None]


def read_evidence(
    protocol: Protocol, inputs: Sequence[object], options: ReadingOptions, announce: _Progress
) -> Evidence:
    """Read paths and tables in memory. `announce` is told as each one is begun."""
    refuse_unknown_encoding(options.encoding)
    with open_stage() as stage:
        return _Reader(Glossary(protocol, options), options, stage, announce).evidence(inputs)


class _Reader:
    def __init__(
        self, glossary: Glossary, options: ReadingOptions, stage: Stage, announce: _Progress
    ) -> None:
        self._glossary, self._options = glossary, options
        self._stage, self._announce = stage, announce
        self._filter = RowFilter(options.where, glossary)
        self._given_keys = GivenKeys(options, glossary)
        self._collector, self._ids = Collector(glossary), SampleIds()
        self._logs: list[ReadingLog] = []
        self._unscaled: list[Unscaled] = []
        # Each adds one table's numbers to their entries.
        self._once_scaled: list[Callable[[], None]] = []

    def evidence(self, inputs: Sequence[object]) -> Evidence:
        options, protocol = self._options, self._glossary.names.protocol
        name, source = _name_or_source(options.reference)
        results, in_source = Roster(protocol, options.model, name), Roster(protocol)
        self._read(_distinct(inputs, source), "results", results)
        if source is not None:
            self._read([source], "reference", in_source)
        if options.baseline is not None:
            finish_given_clean = self._read_given_clean(options.baseline)
        self._glossary.refuse_unused()
        self._filter.refuse_unused()

        scales = list(settle_scales(self._unscaled, options.scale))
        for add_to_entries in self._once_scaled:
            add_to_entries()

        reference = results.named(name, "--reference").finish() if name else None
        if source is not None:
            reference = in_source.as_reference(_name_of(source, "reference"), options.model)
        models = results.candidates()
        if options.baseline is not None:
            given_clean.assign_to_models(options.baseline, finish_given_clean(), models, reference)
        elif options.clean is not None and not any(model.clean for model in models):
            message = f"`--clean` is {show(options.clean)}, but no shift, strength or column is"
            raise BenchlintError(message, "write it as the results do")
        if any(model.clean and model.given_clean for model in models):
            for log in (each for each in self._logs if each.role == "results"):
                log.choices.append("the score of `--baseline` in place of any clean rows'")
        ungated, strengths = list(self._collector.ungated.values()), self._collector.strengths
        inputs_read = tuple(log.finished() for log in self._logs)
        return Evidence(models, ungated, scales, strengths, reference, inputs_read)

    def _read_given_clean(self, text: str) -> Callable[[], list[ModelEvidence]]:
        """Read `--baseline`. Once the scales are settled, call the result for its models."""
        if is_number_text(text) or not (text == "-" or os.path.exists(text)):
            return given_clean.read_number(text, self._glossary.score, self._unscaled)
        self._read([text], "baseline", roster := Roster(self._glossary.names.protocol))
        return lambda: [model.finish() for model in roster.models.values()]

    def _read(self, inputs: Sequence[object], role: Role, roster: Roster) -> None:
        """Store some inputs, and sort their rows into the cells of a roster's models."""
        for number, each in enumerate(inputs, 1):
            name = _name_of(each, "reference" if role == "reference" else f"table {number}")
            self._logs.append(log := ReadingLog(name, role))
            self._announce(f"Reading {name}")
            if (path := _path_of(each)) is None:
                read_in_memory(self._stage, log, each, self._glossary)
            else:
                read_file(self._stage, log, path, self._glossary, self._options.encoding)
        for stored in self._stage.take_tables():
            for rows in rows_in(stored, self._glossary, self._filter, self._given_keys):
                if len(rows.table):
                    self._add(rows, role, roster)

    def _add(self, rows: Rows, role: Role, roster: Roster) -> None:
        collector = self._collector
        if role == "baseline":
            # With its own collector, its rows are not listed as ungated and add no strengths.
            rows, collector = given_clean.all_clean(rows), Collector(self._glossary)
        placed = collector.place(rows, roster)
        self._once_scaled.append(
            read_samples(rows, placed, self._unscaled, self._ids, self._given_keys.classes)
            if rows.is_per_sample
            else read_summaries(rows, placed, self._unscaled)
        )


def _name_or_source(reference: object) -> tuple[str, object]:
    """Return `--reference` as a model's name, or else as a file or table. A folder is a name."""
    if isinstance(reference, str) and (os.path.isdir(reference) or not os.path.exists(reference)):
        return reference, None
    return "", reference


def _distinct(inputs: Sequence[object], reference: object) -> list[object]:
    """Return each input once, without the reference's file, which a shell's `*` may have caught."""
    by_identity: dict[object, object] = {}
    for each in inputs:
        by_identity.setdefault(_identity(each), each)
    if reference is not None:
        by_identity.pop(_identity(reference), None)
    if not by_identity:
        message = "there are no results to gate" + (" but the reference's own" if inputs else "")
        raise BenchlintError(message, "give the results of the model that is to be released")
    return list(by_identity.values())


def _path_of(source: object) -> str | None:
    return os.fsdecode(source) if isinstance(source, str | os.PathLike) else None


def _name_of(source: object, if_in_memory: str) -> str:
    path = _path_of(source)
    return f"<{if_in_memory}>" if path is None else "<stdin>" if path == "-" else path


def _identity(source: object) -> object:
    return id(source) if (path := _path_of(source)) is None else os.path.realpath(path)
