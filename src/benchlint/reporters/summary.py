"""The last lines of a run: what was checked, what was found, and what did not count."""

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


def _notes(run: Run) -> list[str]:
    notes = []
    if unrelated := run.passed_over - run.excluded:
        notes.append(
            f"Skipped {count(unrelated, 'file that is not a spec', 'files that are not specs')}."
        )
    if run.excluded:
        notes.append(f"Skipped {count(run.excluded, 'file')} that the config excludes.")
    if run.skipped:
        skipped = count(len(run.skipped), "rule")
        notes.append(
            f"Skipped {skipped} that needed a value which could not be read; see --verbose."
        )
    has_selectors = any(not rule.native for rule in run.rules.values())
    if has_selectors and run.checked and not run.matched and not run.findings:
        notes.append("None of the selected rules matched anything.")
    fixes = [finding.fix for finding in run.findings if finding.fix]
    safe = sum(fix.safe for fix in fixes)
    offers = [f"{safe:,} with --fix"] if safe else []
    if len(fixes) > safe:
        unsafe = f"{len(fixes) - safe:,} more" if safe else f"{len(fixes):,}"
        offers.append(f"{unsafe} with --fix --unsafe-fixes")
    return [*notes, f"Fixable: {', '.join(offers)}."] if offers else notes
