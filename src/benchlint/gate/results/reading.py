"""Files and tables of results to evidence.

Each input is stored as text, turned into the same rows whatever its layout, and sorted into the
spec's cells. Its numbers are added to the cells only once every input's scale is known.
"""

import os
from collections.abc import Callable, Sequence

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import show
from benchlint.gate.evidence import Evidence, ModelEvidence
from benchlint.gate.results import baselines
from benchlint.gate.results.cells.candidates import candidates, model_named, reference_in_file
from benchlint.gate.results.cells.collector import Collector
from benchlint.gate.results.formats.files import read_file, refuse_unknown_encoding
from benchlint.gate.results.formats.in_memory import read_in_memory
from benchlint.gate.results.layouts.choice import rows_in
from benchlint.gate.results.layouts.glossary import Glossary
from benchlint.gate.results.layouts.naming import folded
from benchlint.gate.results.layouts.rows import Rows
from benchlint.gate.results.layouts.selection import Filler, Filter
from benchlint.gate.results.options import ReadingOptions
from benchlint.gate.results.tables.account import Account, Role
from benchlint.gate.results.tables.numbers import is_number_text
from benchlint.gate.results.tables.staging import Stage, open_stage
from benchlint.gate.results.values.samples import SampleIds, read_samples
from benchlint.gate.results.values.scales import Unscaled, settle_scales
from benchlint.gate.results.values.summaries import read_summaries
from benchlint.spec.protocol import Protocol


def read_evidence(
    protocol: Protocol,
    inputs: Sequence[object],
    options: ReadingOptions,
    on_progress: Callable[[str], None] = lambda name: None,
) -> Evidence:
    """Read paths and tables in memory. `on_progress` is told each input's name as it is begun."""
    with open_stage() as stage:
        return _Reader(protocol, options, stage, on_progress).evidence(inputs)


class _Reader:
    def __init__(
        self,
        protocol: Protocol,
        options: ReadingOptions,
        stage: Stage,
        on_progress: Callable[[str], None],
    ) -> None:
        refuse_unknown_encoding(options.encoding)
        self._options, self._stage, self._on_progress = options, stage, on_progress
        self._glossary = glossary = Glossary(protocol, options)
        self._filter, self._filler = Filter(options.where, glossary), Filler(options, glossary)
        self._ids = SampleIds()
        self._accounts: list[Account] = []
        self._unscaled: list[Unscaled] = []
        # Each adds one table's numbers to their entries.
        self._once_scaled: list[Callable[[], None]] = []

    def evidence(self, inputs: Sequence[object]) -> Evidence:
        options = self._options
        name = _model_in(options.reference)
        source = options.reference if name is None else None
        wanted = {folded(options.model), folded(name or "")} if options.model else None
        results, in_file = (
            Collector(self._glossary, options.model, wanted),
            Collector(self._glossary),
        )
        self._read(_distinct(inputs, source), "results", results)
        if source is not None:
            self._read([source], "reference", in_file)
        given_clean = list if options.baseline is None else self._read_baseline(options.baseline)
        self._glossary.refuse_unused()
        self._filter.refuse_unused()
        scales = list(settle_scales(self._unscaled, options.scale))
        for add_to_entries in self._once_scaled:
            add_to_entries()

        reference = model_named(results, name, "--reference").finish() if name else None
        if source is not None:
            reference = reference_in_file(in_file, _name_of(source, "reference"), options.model)
        for shift, strengths in in_file.strengths.items():
            results.strengths[shift] = strengths | results.strengths.get(shift, {})
        models = candidates(results, options.model, name)
        if options.baseline is not None:
            baselines.give_baselines(options.baseline, given_clean(), models, reference)
            if any(model.clean and model.given_clean for model in models):
                for account in (each for each in self._accounts if each.role == "results"):
                    account.choices.append("the score of `--baseline` in place of any clean rows'")
        elif options.clean is not None and not any(model.clean for model in models):
            message = f"`--clean` is {show(options.clean)}, but no shift, strength or column is"
            raise BenchlintError(message, "write it as the results do")
        ungated = [*results.ungated.values(), *in_file.ungated.values()]
        accounts = tuple(account.finished() for account in self._accounts)
        return Evidence(models, ungated, scales, results.strengths, reference, accounts)

    def _read_baseline(self, text: str) -> Callable[[], list[ModelEvidence]]:
        """Read `--baseline`. Return what gives its models once the scales are settled."""
        if is_number_text(text) or not (text == "-" or os.path.exists(text)):
            return baselines.read_number(text, self._glossary.score, self._unscaled)
        self._read([text], "baseline", found := Collector(self._glossary))
        return lambda: [model.finish() for model in found.models.values()]

    def _read(self, inputs: Sequence[object], role: Role, collector: Collector) -> None:
        """Store some inputs, and sort their rows into a collector."""
        for number, each in enumerate(inputs, 1):
            name = _name_of(each, "reference" if role == "reference" else f"table {number}")
            self._accounts.append(account := Account(name, role))
            self._on_progress(name)
            if (path := _path_of(each)) is None:
                read_in_memory(self._stage, account, each, self._glossary)
            else:
                read_file(self._stage, account, path, self._glossary, self._options.encoding)
        for stored in self._stage.take_tables():
            for rows in rows_in(stored, self._glossary, self._filter, self._filler):
                if len(rows.table):
                    self._add(baselines.all_clean(rows) if role == "baseline" else rows, collector)

    def _add(self, rows: Rows, collector: Collector) -> None:
        placed = collector.place(rows)
        self._once_scaled.append(
            read_samples(rows, placed, self._unscaled, self._ids, self._filler.classes)
            if rows.is_per_sample
            else read_summaries(rows, placed, self._unscaled)
        )


def _model_in(reference: object) -> str | None:
    """Return the reference if it names a model, as a folder may in `{model}/results.csv`."""
    is_name = isinstance(reference, str) and (
        os.path.isdir(reference) or not os.path.exists(reference)
    )
    return str(reference) if is_name else None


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
