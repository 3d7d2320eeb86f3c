"""A decision in words and grids, which the text, Markdown and HTML forms only lay out."""

from collections import Counter
from fractions import Fraction
from typing import Any, NamedTuple

from benchlint.gate.bootstrap import Interval
from benchlint.gate.decision import GRAVITY, Cell, Decision, Mean, ModelDecision, by_shift, mean_of
from benchlint.gate.protocol import Limit
from benchlint.gate.report.notes import notes_on
from benchlint.phrases import count, plain

NAMES = {"acc_robust": "acc_robust", "drop_rel": "Δ_rel", "ece": "ECE", "brier": "Brier"}
_MOST_WORST = 5
_BLANK = "–"


class Text(NamedTuple):
    """`tone` is a verdict, `warn`, or empty."""

    words: str
    tone: str = ""


class Grid(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[Text]]


class Summary(NamedTuple):
    headline: Text
    lead: list[str]
    grids: list[Grid]
    notes: list[str]


def number(value: Fraction | float | None, limit: Limit | None = None) -> str:
    """With as many digits as it takes to show on which side of a limit it lies."""
    if value is None:
        return _BLANK
    shown = (f"{float(value):.{digits}f}" for digits in range(4, 18))
    sided = (
        text
        for text in shown
        if not limit or limit.is_met_by(Fraction(text)) == limit.is_met_by(value)
    )
    return next(sided, str(float(value)))


def severity_text(severity: Any) -> str:
    if isinstance(severity, list):
        return "-".join(map(plain, severity))
    if isinstance(severity, float) and len(repr(severity)) > 12:
        steps = round(severity * 255, 9)
        return f"{steps:g}/255" if (4 * steps).is_integer() else plain(severity)
    return _BLANK if severity is None else plain(severity)


def _with_interval(text: str, interval: Interval | None) -> str:
    return f"{text} [{interval[0]:.3f}, {interval[1]:.3f}]" if interval else text


def _demand(limit: Limit) -> str:
    return f"{'≥' if limit.metric == 'acc_robust' else '≤'} {plain(float(limit.bound))}"


def _breach(limit: Limit, value: Fraction | None) -> str:
    sign = "<" if limit.metric == "acc_robust" else ">"
    return f"{NAMES[limit.metric]} {number(value, limit)} {sign} {plain(float(limit.bound))}"


def _name(cell: Cell) -> str:
    parts = cell.shift.name, None if cell.severity is None else severity_text(cell.severity)
    return " ".join(filter(None, (*parts, cell.split and f"({cell.split})")))


def _badness(cell: Cell) -> tuple[int, bool, Fraction]:
    margins = (
        (limit.bound - value) * (1 if limit.metric == "acc_robust" else -1)
        for limit in cell.limits
        if (value := cell.values[limit.metric]) is not None
    )
    return GRAVITY.index(cell.verdict), bool(cell.failed), max(margins, default=Fraction(0))


def _status(cell: Cell, aggregate: str) -> Text:
    """Under a mean, one cell that fails its limit does not block."""
    if cell.verdict == "block":
        return Text("block", "block") if aggregate == "worst" else Text("past limit", "warn")
    return (
        Text("warn", "warn") if cell.failed and not cell.gaps else Text(cell.verdict, cell.verdict)
    )


def summarise(decision: Decision, most_rows: int | None, spec_warnings: int) -> Summary:
    """Past `most_rows` cells in all, the grids of cells give way to a note."""
    models, aggregate = decision.models, decision.protocol.aggregate
    cells = [cell for model in models for cell in model.cells]
    grids = [_worst(decision)]
    if len(models) > 1:
        grids.append(_models(models))
    notes = list(notes_on(decision, spec_warnings))
    if most_rows is None or len(cells) <= most_rows:
        for model in models:
            suffix = f" of {model.name}" if model.name else ""
            grids += _means(model, suffix), _cells(model, aggregate, suffix), _shifts(model, suffix)
    else:
        ways = "`--model NAME`, " * (len(models) > 1) + "`--format json` or `--report FILE.html`"
        notes.insert(0, f"The {len(cells):,} cells are too many to list; see them with {ways}.")
    grids.append(_ungated(decision, most_rows))
    headline = Text(decision.verdict.upper(), decision.verdict)
    return Summary(headline, _lead(decision), [grid for grid in grids if grid.rows], notes)


def _lead(decision: Decision) -> list[str]:
    models = decision.models
    if len(models) > 1:
        tally = Counter(model.verdict for model in models)
        parts = (f"{tally[verdict]:,} {verdict}" for verdict in reversed(GRAVITY) if tally[verdict])
        first = f"{count(len(models), 'model')}: {', '.join(parts)}."
    else:
        first = (f"{models[0].name}: " if models[0].name else "") + _cause(models[0]) + "."
    scope = {
        "worst": "every cell",
        "shift_mean": "each shift's mean",
        "mean": "the mean of the cells",
    }
    general = decision.protocol.limits_for("\0", None)
    limits = ", ".join(f"{NAMES[limit.metric]} {_demand(limit)}" for limit in general)
    is_overridden = any(cell.limits != general for cell in models[0].cells)
    aside = ", with overrides" if is_overridden else ""
    second = f"Limits on {scope[decision.protocol.aggregate]}: {limits}{aside}."
    return [first, second] if limits else [first]


def _cause(model: ModelDecision) -> str:
    if not model.cells:
        return "the spec declares no cells"
    cells, parts = count(len(model.cells), "cell"), []
    if model.means:
        failed = sum(mean.has_failed and mean.limit.blocks for mean in model.means)
        parts += [f"{failed:,} of {count(len(model.means), 'limit')} on means failed"] * bool(
            failed
        )
    elif blocked := sum(cell.verdict == "block" for cell in model.cells):
        parts.append(f"{blocked:,} of {cells} failed a limit")
    gaps = Counter(gap for cell in model.cells for gap in cell.gaps)
    parts += [f"{gap} for {times:,} of {cells}" for gap, times in gaps.items()]
    warned = sum(any(not limit.blocks for limit in cell.failed) for cell in model.cells)
    parts = parts or [f"every limit that blocks is met over {cells}"]
    return "; ".join(parts + [f"{count(warned, 'cell')} only warned"] * bool(warned))


def _worst(decision: Decision) -> Grid:
    pairs = [(model, cell) for model in decision.models for cell in model.cells]
    pairs.sort(key=lambda pair: _badness(pair[1]), reverse=True)
    has_models = len(decision.models) > 1
    rows: list[list[Text]] = []
    for model, cell in pairs[:_MOST_WORST]:
        causes = [_breach(limit, cell.values[limit.metric]) for limit in cell.failed] + cell.gaps
        if causes or not rows:
            met = (
                f"{NAMES[each.metric]} {number(cell.values[each.metric], each)}"
                for each in cell.limits
            )
            row = [
                Text(_name(cell)),
                _status(cell, decision.protocol.aggregate),
                Text(", ".join(causes or met)),
            ]
            rows.append([Text(model.name or "")] * has_models + row)
    return Grid("Worst cells", ["Model"] * has_models + ["Cell", "Verdict", "Why"], rows)


def _models(models: list[ModelDecision]) -> Grid:
    rows = []
    for model in models:
        known = [value for cell in model.cells if (value := cell.values["acc_robust"]) is not None]
        numbers = model.baseline, min(known, default=None), mean_of(model.cells, "acc_robust")
        verdict = Text(model.verdict, model.verdict)
        rows.append(
            [
                Text(model.name or ""),
                verdict,
                *(Text(number(each)) for each in numbers),
                Text(_cause(model)),
            ]
        )
    return Grid("Models", ["Model", "Verdict", "Baseline", "Worst acc", "Mean acc", "Why"], rows)


def _mean_status(mean: Mean) -> Text:
    if mean.has_failed:
        return Text(*["block" if mean.limit.blocks else "warn"] * 2)
    return Text(*["undecided" if mean.value is None else "pass"] * 2)


def _means(model: ModelDecision, suffix: str) -> Grid:
    rows = [
        [
            Text(f"{mean.shift or 'all shifts'} ({count(mean.cells, 'cell')})"),
            Text(NAMES[mean.limit.metric]),
            Text(number(mean.value, mean.limit)),
            Text(_demand(mean.limit)),
            _mean_status(mean),
        ]
        for mean in model.means
    ]
    return Grid(f"Limits on means{suffix}", ["Over", "Metric", "Mean", "Limit", "Verdict"], rows)


def _metrics_in(cells: list[Cell]) -> list[str]:
    return [name for name in NAMES if any(cell.values[name] is not None for cell in cells)]


def _cells(model: ModelDecision, aggregate: str, suffix: str) -> Grid:
    metrics, has_p = _metrics_in(model.cells), any(cell.p is not None for cell in model.cells)
    rows = []
    for cell in model.cells:
        row = [
            Text(cell.shift.name),
            Text(_name(cell).removeprefix(cell.shift.name).strip() or _BLANK),
        ]
        row += [_value(cell, metric) for metric in metrics]
        row += [Text(_BLANK if cell.p_adjusted is None else f"{cell.p_adjusted:.2g}")] * has_p
        rows.append([*row, _status(cell, aggregate)])
    headings = [
        "Shift",
        "Severity",
        *map(NAMES.__getitem__, metrics),
        *["p adj."] * has_p,
        "Verdict",
    ]
    baseline = "" if model.baseline is None else f" (baseline {number(model.baseline)})"
    return Grid(f"Cells{suffix}{baseline}", headings, rows)


def _value(cell: Cell, metric: str) -> Text:
    limit = next((limit for limit in cell.limits if limit.metric == metric), None)
    text = number(cell.values[metric], limit) + "*" * (limit in cell.straddled)
    tone = "" if limit is None or limit not in cell.failed else "block" if limit.blocks else "warn"
    return Text(_with_interval(text, cell.intervals.get(metric)), tone)


def _shifts(model: ModelDecision, suffix: str) -> Grid:
    metrics, areas = _metrics_in(model.cells), dict[str, list[str]]()
    for curve in model.curves:
        area = _with_interval(number(curve.area), curve.interval)
        areas.setdefault(curve.shift.name, []).append(
            f"{curve.split}: {area}" if curve.split else area
        )
    groups = [*by_shift(model.cells).items(), ("all cells", model.cells)]
    rows = [
        [
            Text(name),
            *(Text(number(mean_of(cells, metric))) for metric in metrics),
            Text(", ".join(areas.get(name, _BLANK))),
        ]
        for name, cells in (groups if metrics else ())
    ]
    return Grid(
        f"Means and areas{suffix}", ["Shift", *map(NAMES.__getitem__, metrics), "auc_robust"], rows
    )


def _ungated(decision: Decision, most_rows: int | None) -> Grid:
    ungated = decision.evidence.ungated
    rows = [
        [Text(each.what), Text(f"{each.rows:,}"), Text(each.place)] for each in ungated[:most_rows]
    ]
    more = f" (the first {len(rows):,} of {len(ungated):,})" if len(rows) < len(ungated) else ""
    return Grid(f"Not declared in the spec, so not gated{more}", ["What", "Rows", "First at"], rows)
