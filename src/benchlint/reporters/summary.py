"""The last lines of a run: what was checked, what was found, and what did not count."""

from collections import Counter
from collections.abc import Iterator

from benchlint.core.findings import LEVELS
from benchlint.core.phrases import count
from benchlint.reporters.painter import LEVEL_STYLES, Painter
from benchlint.reporters.run import Run


def summary(run: Run, paint: Painter) -> list[str]:
    if not run.checked:
        return ["No spec to check.", *_notes(run)]
    found = ", ".join(
        paint(count(number, level, "info" if level == "info" else None), LEVEL_STYLES[level])
        for level in LEVELS
        if (number := run.levels[level])
    )
    labels = {"fixed": "fixed", "waived": "waived", "baselined": "in the baseline"}
    hidden = [f"{run.total(field):,} {labels[field]}" for field in labels if run.total(field)]
    outcome = found or paint("no findings", "bold green")
    if hidden:
        outcome += f" ({', '.join(hidden)})"
    return [f"Checked {count(len(run.checked), 'file')}: {outcome}.", *_notes(run)]


def _notes(run: Run) -> Iterator[str]:
    if run.unrelated:
        files = count(len(run.unrelated), "file that is not a spec", "files that are not specs")
        yield f"Skipped {files}."
    if run.excluded:
        yield f"Skipped {count(run.excluded, 'file')} that the config excludes."
    if run.skipped:
        rules = count(len(run.skipped), "rule")
        yield f"Skipped {rules} that needed a value which could not be read; see --verbose."
    has_selectors = any(not rule.native for rule in run.rules.values())
    if has_selectors and run.checked and not run.matched and not run.findings:
        yield "None of the selected rules matched anything."
    fixes = Counter(finding.fix.safe for finding in run.findings if finding.fix)
    safe, unsafe = fixes[True], fixes[False]
    if safe and unsafe:
        yield f"Fixable: {safe:,} with --fix, {unsafe:,} more with --fix --unsafe-fixes."
    elif safe:
        yield f"Fixable: {safe:,} with --fix."
    elif unsafe:
        yield f"Fixable: {unsafe:,} with --fix --unsafe-fixes."
