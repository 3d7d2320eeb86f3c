"""Text to a report. The command line, the editor, the fixer and the gate all come through here."""

from collections.abc import Iterable
from functools import reduce
from typing import TYPE_CHECKING

from benchlint.core.findings import Finding, Problem, Report
from benchlint.core.source import Source
from benchlint.core.steps import Stepwise, Work
from benchlint.document.loader import decode
from benchlint.lint.blocks import specs_in
from benchlint.lint.causes import without_repeats, without_rivals
from benchlint.lint.reading import read
from benchlint.rules.consequences import without_consequences
from benchlint.rules.ruleset import Ruleset
from benchlint.spec.diagnose.recognition import (
    has_root_line,
    hides_a_spec,
    mentions_our_keys,
    not_a_spec,
)

if TYPE_CHECKING:
    from benchlint.lint.changes.comparison import Earlier


@Stepwise
def check_bytes(
    name: str,
    data: bytes,
    path: str | None,
    ruleset: Ruleset,
    *,
    skip_unrelated: bool = False,
    earlier: "Earlier | None" = None,
) -> Work[tuple[Source, Report]]:
    """Decode a file and `check` it."""
    source, problem = decode(name, data, path)
    if problem:
        return source, _unreadable(source, [problem], ruleset, skip_unrelated)
    report = yield from check.in_steps(
        source, ruleset, skip_unrelated=skip_unrelated, earlier=earlier
    )
    return source, report


@Stepwise
def check(
    source: Source,
    ruleset: Ruleset,
    *,
    skip_unrelated: bool = False,
    earlier: "Earlier | None" = None,
) -> Work[Report]:
    """Read a text, run the rules on its blocks, and take away what is waived.

    With `skip_unrelated`, a file that was not meant to be a spec has no findings. With an
    `earlier` version of the file, what got weaker is reported too.
    """
    if skip_unrelated and not mentions_our_keys(source.text):
        return Report(source.name, unrelated=True)
    documents, problems, readable, _ = read(source)
    if not readable:
        return _unreadable(source, problems, ruleset, skip_unrelated)
    yield
    specs = specs_in(source, documents)
    if not specs:
        if skip_unrelated and not hides_a_spec(source, documents, problems):
            return Report(source.name, unrelated=True)
        problems.append(not_a_spec(source, documents))
        return Report(source.name, _findings(problems, source, ruleset))
    yield
    outcomes = []
    for spec in specs:
        outcomes += yield from spec.run(ruleset)
    yield
    problems += (problem for spec in specs for problem in spec.problems)
    # With one outcome, `reduce` returns its set uncopied, so that files can share it.
    matched = reduce(frozenset.union, {outcome.matched for outcome in outcomes})
    skipped = frozenset(id for outcome in outcomes for id in outcome.skipped)
    if earlier:
        problems += earlier.compared_with(specs)
    problems, waived = without_repeats(problems), 0
    if "benchlint" in source.text:
        from benchlint.lint.waivers import waivers_in
        from benchlint.lint.waiving import apply_waivers

        waivers = waivers_in(source, documents)
        approvals, unexplained = earlier.review(waivers) if earlier else (set(), [])
        problems, waived = apply_waivers(
            source, waivers, problems + unexplained, ruleset, skipped, approvals
        )
    problems = without_rivals(without_consequences(problems, ruleset), ruleset)
    findings = _findings(problems, source, ruleset)
    blocks = tuple(block for spec in specs for block in spec.blocks)
    return Report(
        source.name, findings, matched=matched, skipped=skipped, waived=waived, blocks=blocks
    )


def _unreadable(
    source: Source, problems: list[Problem], ruleset: Ruleset, skip_unrelated: bool
) -> Report:
    if skip_unrelated and not has_root_line(source.text):
        return Report(source.name, unrelated=True)
    return Report(source.name, _findings(problems, source, ruleset), readable=False)


def _findings(problems: Iterable[Problem], source: Source, ruleset: Ruleset) -> tuple[Finding, ...]:
    return tuple(
        Finding.of(problem, ruleset.level(problem.rule), source)
        for problem in sorted(problems, key=lambda problem: problem.span.start)
        if ruleset.is_on(problem.rule) or not ruleset.rules[problem.rule].native
    )
