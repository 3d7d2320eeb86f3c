"""The refusal of a table that lacks columns: the real cause, and the options that would work."""

from collections.abc import Iterable, Sequence

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import listing
from benchlint.core.spelling import near_misses, skeleton
from benchlint.gate.results.layouts.glossary import LABELS, SCORE
from benchlint.gate.results.layouts.naming import needs_severity
from benchlint.gate.results.layouts.rows import Rows, outcome_of
from benchlint.gate.results.tables.numbers import is_number_text
from benchlint.spec.scores import ACCURACY, score_of
from benchlint.spec.shifts import Shift

_STRENGTHS = ("level", "strength", "intensity", "eps", "epsilon", "ε", "snr", "snrdb", "sev")
# Our name → headings that often mean it. These are only ever suggested.
_LIKELY = {
    "shift": ("corruption", "perturbation", "distortion", "dataset", "attack", "condition"),
    "severity": (*_STRENGTHS, "condition"),
    ACCURACY.name: ("top1", "acc1", "top1acc", "top1accuracy", "acc@1", "testacc", "robustacc"),
    "label": ("target", "ytrue", "truth", "groundtruth", "gt", "gold", "category", "y"),
    "prediction": ("ypred", "predicted", "predictedlabel", "output", "response", "objectresponse"),
}


def lacks_severity(rows: Rows, shifts: Iterable[Shift | None]) -> bool:
    """Whether a table with no `severity` needs one for these shifts.

    If another column looks like a strength, it does so even for a shift with only one.
    """
    unclaimed = (heading for heading in rows.table.headings if not rows.glossary.meanings(heading))
    has_strengths = any(skeleton(heading) in _STRENGTHS for heading in unclaimed)
    return any(shift and (has_strengths or needs_severity(shift)) for shift in shifts)


def no_such_columns(rows: Rows, keys: Sequence[str]) -> BenchlintError:
    """Return the refusal of a table that lacks these keys, or an outcome, or both."""
    file, meanings = rows.table.name, rows.glossary.meanings
    found = list(filter(None, rows.table.headings))
    if len(found) == 1 and " " in found[0]:
        message = f"{file} has spaces between its columns, or only one column"
        return BenchlintError(message, "separate the columns with commas or tabs")
    if any(map(is_number_text, found)) and not any(map(meanings, found)):
        return BenchlintError(
            f"{file} has no headings: it starts with {listing(found, 'and')}",
            f"add a first line of headings, such as `shift,severity,{rows.glossary.score.name}`",
        )
    outcome = [] if outcome_of(rows) else _outcome_lacking(rows, found)
    lacking = [*keys, *outcome]
    options, free = [], [heading for heading in found if meanings(heading) <= {"attack"}]
    for ours in lacking:
        guess = _likely_heading(ours, free)
        free = [heading for heading in free if heading != guess]
        options.append(f"--column {ours}={guess or 'HEADING'}")
    help = f"name {'them' if lacking[1:] else 'it'} with `{' '.join(options)}`"
    if keys:
        settings = " ".join(f"--set {key}=VALUE" for key in keys)
        pattern = "-".join(f"{{{key}}}" for key in keys)
        help += f"; for one value a file, use `{settings}` or `--files '{pattern}.csv'`"
    if outcome and rows.present.isdisjoint(LABELS):
        help += "; if each column is a cell, use `--headings PATTERN`"
    if rows.present and ACCURACY.name in outcome and (other := next(filter(score_of, found), None)):
        help = f"to gate `{other}`, write `metrics: {{score: {other}}}` in the spec"
    noun = "columns" if lacking[1:] else "column"
    message = f"{file} has no {noun} {listing(lacking, 'and')}; it has {listing(found, 'and')}"
    return BenchlintError(message, help)


def _outcome_lacking(rows: Rows, found: Sequence[str]) -> list[str]:
    """Name the columns that would most likely complete an outcome."""
    score = rows.glossary.score
    for pair in LABELS if score.is_right_or_wrong else (), ("metric", "value"):
        if len(absent := set(pair) - rows.present) == 1:
            return list(absent)
    if score.is_right_or_wrong and all(_likely_heading(name, found) for name in LABELS):
        return list(LABELS)
    return [score.name if score is ACCURACY else SCORE]


def _likely_heading(ours: str, headings: Sequence[str]) -> str | None:
    by_skeleton = {skeleton(heading): heading for heading in headings if len(heading) < 60}
    likely = (by_skeleton[each] for each in _LIKELY.get(ours, ()) if each in by_skeleton)
    misspelt = (heading for heading in by_skeleton.values() if near_misses(heading, [ours]))
    return next(likely, None) or next(misspelt, None)
