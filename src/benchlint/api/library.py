"""What `import benchlint` offers. Each keyword is the command's option of the same name."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from benchlint.api.exporting import export_spec
from benchlint.api.gating import gate_results
from benchlint.api.request import Request
from benchlint.api.session import Session
from benchlint.api.spec import LoadedSpec, load_spec
from benchlint.core import cache
from benchlint.core.arguments import as_arguments, ids_in
from benchlint.core.errors import BenchlintError
from benchlint.core.findings import LEVELS, Level
from benchlint.core.phrases import listing, show
from benchlint.exports.plain import Cell, cells_of
from benchlint.project.settings import Choices
from benchlint.reporters import formats
from benchlint.reporters.json import findings_as_data
from benchlint.reporters.painter import Painter
from benchlint.reporters.run import Run

if TYPE_CHECKING:
    from benchlint.gate.decision import Decision as GateDecision

Path = str | os.PathLike[str]
# `{"accuracy": "top1"}`, or as on the command line: `"accuracy=top1"`, or a list of those.
Pairs = Mapping[str, object] | Sequence[str] | str


@dataclass(frozen=True)
class Finding:
    """Positions start at 1 and count code points. The end column is exclusive."""

    rule: str
    level: Level
    message: str
    help: str | None
    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    path: str
    fixable: bool


class Report:
    """What `check` found."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self.passed: bool = run.passed
        self.findings: list[Finding] = [Finding(**each) for each in findings_as_data(run)]
        # With `diff=True`, the fixes as a patch.
        self.diff: str = run.diff

    def __bool__(self) -> bool:
        """True only if it passed, so that `if benchlint.check(…)` does what it seems to."""
        return self.passed

    def __repr__(self) -> str:
        return f"<Report passed={self.passed} findings={len(self.findings)}>"

    def render(self, format: str = "text") -> str:
        """The findings as `benchlint check --format` prints them."""
        _require_one_of("format", format, formats.FORMATS)
        return formats.render(format, self._run, Painter())

    def to_dict(self) -> dict[str, Any]:
        """The same as the command's JSON."""
        document: dict[str, Any] = json.loads(self.render("json"))
        return document


class Decision:
    """What `Protocol.gate` concluded."""

    def __init__(self, decision: "GateDecision") -> None:
        self._decision = decision
        self.verdict: Literal["pass", "undecided", "block"] = decision.verdict

    def __bool__(self) -> bool:
        """Only a `pass` is true."""
        return self.verdict == "pass"

    def __repr__(self) -> str:
        return f"<Decision {self.verdict}>"

    def render(self, format: str = "text") -> str:
        """The decision as `benchlint gate --format` prints it, or with `html` as its page."""
        from benchlint.gate.report.formats import FORMATS, render

        _require_one_of("format", format, FORMATS)
        return render(self._decision, format)

    def to_dict(self) -> dict[str, Any]:
        """The same as the command's JSON."""
        from benchlint.gate.report.json_report import to_dict

        return to_dict(self._decision)


@dataclass(frozen=True, eq=False)
class Protocol:
    """A spec with no errors: what to measure, and the limits to hold the results to."""

    _spec: LoadedSpec = field(repr=False)

    @cached_property
    def cells(self) -> list[Cell]:
        return cells_of(self._spec.protocol)

    def export(self, format: str = "json") -> str:
        """The spec as `benchlint export --format` prints it."""
        with _saving_the_cache():
            return export_spec(self._spec, format)

    def gate(
        self,
        results: Any,
        *more_results: Any,
        baseline: float | Path | None = None,
        reference: Any = None,
        model: str | None = None,
        column: Pairs = (),
        set: Pairs = (),
        where: Pairs = (),
        files: str | None = None,
        headings: Sequence[str] | str = (),
        clean: str | float | None = None,
        encoding: str | None = None,
        scale: Literal["percent", "fraction"] | None = None,
        report: Path | None = None,
    ) -> Decision:
        """Judge paths, a list of dicts, or a pandas, Polars or Arrow table.

        `reference` is the name of a model in the results, a path, or one such list or table.
        """
        # The keywords by name. The gate picks out those that say how to read the results.
        given = dict(locals())
        inputs = [each for argument in (results, *more_results) for each in _inputs_in(argument)]
        if not inputs:
            raise BenchlintError("there are no results to gate", "give a path, rows or a table")
        with _saving_the_cache():
            return Decision(gate_results(self._spec, inputs, given, _as_text(report)))


def check(
    paths: Path | Iterable[Path] = os.curdir,
    *more_paths: Path,
    against: Path | None = None,
    rules: Path | Sequence[Path] = (),
    select: str | Sequence[str] = (),
    ignore: str | Sequence[str] = (),
    fail_on: Level | None = None,
    fix: bool = False,
    unsafe_fixes: bool = False,
    diff: bool = False,
    baseline: Path | None = None,
    update_baseline: bool = False,
    skip_unrelated: bool = False,
    force_exclude: bool = False,
    config: Path | None = None,
) -> Report:
    """Check files and folders. Where the command would exit with 2, raise `BenchlintError`."""
    named = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if not named and not more_paths:
        raise BenchlintError("there is no path to check", "give a file or a folder")
    _require_one_of("fail_on", fail_on or "error", LEVELS)
    request = Request(
        paths=tuple(as_arguments([*named, *more_paths])),
        rule_paths=tuple(as_arguments(rules)),
        select=ids_in(as_arguments(select)),
        ignore=ids_in(as_arguments(ignore)),
        fail_on=fail_on,
        fix=fix,
        unsafe_fixes=unsafe_fixes,
        diff=diff,
        baseline=_as_text(baseline),
        update_baseline=update_baseline,
        skip_unrelated=skip_unrelated,
        force_exclude=force_exclude,
        config_file=_as_text(config),
        against=_as_text(against),
    )
    with _saving_the_cache():
        run = Session(request).run()
    if run.refusals:
        raise run.refusals[0]
    return Report(run)


def load(
    path: Path,
    *,
    task: str | None = None,
    rules: Path | Sequence[Path] = (),
    config: Path | None = None,
) -> Protocol:
    """Read a spec. If it has errors, raise `BenchlintError`, whose `findings` are those errors."""
    choices = Choices(_as_text(config), tuple(as_arguments(rules)))
    with _saving_the_cache():
        return Protocol(load_spec(os.fspath(path), choices, task))


def _inputs_in(results: Any) -> list[Any]:
    """A list of dicts is one table. Any other list, or an iterator, holds several inputs."""
    if not isinstance(results, list | tuple | Iterator) or hasattr(results, "schema"):
        return [results]
    items = list(results)
    return [items] if items and isinstance(items[0], Mapping) else items


def _as_text(path: Path | None) -> str | None:
    return None if path is None else os.fspath(path)


def _require_one_of(keyword: str, value: str, known: Iterable[str]) -> None:
    if value not in known:
        raise BenchlintError(f"`{keyword}` cannot be {show(value)}", f"use {listing(known)}")


@contextmanager
def _saving_the_cache() -> Iterator[None]:
    try:
        yield
    finally:
        cache.save_all()
