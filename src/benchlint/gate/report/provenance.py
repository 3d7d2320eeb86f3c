"""What was tested and from which files: the part of a report that someone signs off on."""

from collections.abc import Iterator

from benchlint import __version__
from benchlint.core.phrases import plain
from benchlint.core.values import grouped
from benchlint.gate.decision import Cell, Decision, by_shift
from benchlint.gate.report.table import BLANK, Row, Table
from benchlint.gate.report.wording import Terms, severity_text, sizes
from benchlint.spec.scores import ACC_ROBUST, ACCURACY, DROP_REL, Score
from benchlint.spec.shifts import Shift

_ATTACK_SETTINGS = ("attack", "threat_model", "steps", "restarts", "queries", "targeted")
_SCOPES = {
    "worst": "every cell",
    "shift_mean": "each shift's mean",
    "mean": "the mean of the cells",
}


def limits_title(decision: Decision) -> str:
    protocol = decision.protocol
    by_interval = ", by the whole interval" if protocol.decide_by == "interval" else ""
    return f"Limits on {_SCOPES[protocol.aggregate]}{by_interval}"


def reference_name(decision: Decision) -> str | None:
    reference = decision.evidence.reference
    return (reference.name or "an unnamed model") if reference else None


def protocol_table(decision: Decision) -> Table:
    rows = ({"Item": item, "Value": value} for item, value in _protocol(decision) if value)
    return Table.of("Protocol", rows)


def inputs_table(decision: Decision) -> Table:
    spec = decision.spec
    files = [(spec.name, spec.sha256, "The spec.", ()), *decision.evidence.inputs]
    rows: Iterator[Row] = (
        {
            "File": name,
            "SHA-256": sha256,
            "How it was read": how_read,
            "Columns not read": ", ".join(unread) or None,
        }
        for name, sha256, how_read, unread in files
    )
    return Table.of("Inputs", rows)


def _protocol(decision: Decision) -> Iterator[tuple[str, str | None]]:
    protocol, terms = decision.protocol, Terms(decision.protocol.score)
    cells = decision.cells
    yield "Checked by", f"benchlint {__version__}"
    yield "Task", decision.spec.task
    yield "Score", _score(protocol.score)
    yield limits_title(decision), terms.demands(protocol.limits_for())
    yield from _overridden_limits(decision, terms)
    yield "Significance", f"alpha {plain(protocol.alpha)}; correction: {protocol.correction}"
    yield "Reference", reference_name(decision)
    yield "Samples in a cell (n)", size if (size := sizes(cells)) != BLANK else "not given"
    # Shifts with the same strengths share a row, as the 15 of ImageNet-C do.
    alike = grouped((_described(own), name) for name, own in by_shift(cells).items())
    for (title, strengths), names in alike.items():
        yield title, f"{', '.join(names)}: {strengths}"


def _score(score: Score) -> str:
    text = f"{score.name}, where {'higher' if score.higher_is_better else 'lower'} is better"
    if score == ACCURACY:
        return text
    span = f"{plain(score.low)} to {plain(score.high)}"
    drop, scaled = DROP_REL.label, ACC_ROBUST.label
    return f"{text}. {drop} is of {scaled}, which scales {span} so that 1 is the best"


def _overridden_limits(decision: Decision, terms: Terms) -> Iterator[tuple[str, str]]:
    general = decision.protocol.limits_for()
    for name, cells in by_shift(decision.models[0].cells).items():
        is_uniform = all(cell.limits == cells[0].limits for cell in cells)
        one_for_each_strength = {cell.slot.strength: cell for cell in cells}.values()
        for cell in cells[:1] if is_uniform else one_for_each_strength:
            if cell.limits != general:
                where = name if is_uniform else f"{name} {severity_text(cell.severity)}"
                yield f"Limits on {where}", terms.demands(cell.limits)


def _described(cells: list[Cell]) -> tuple[str, str]:
    """Return the kind of shift that the cells share, and their strengths."""
    shift = cells[0].shift
    text = ", ".join(dict.fromkeys(severity_text(cell.severity) for cell in cells))
    if shift.kind == "attack":
        return "Attack", _attack(shift, text)
    title = "Natural axis" if shift.kind == "axis" else "Shift test"
    return title, f"{text} ({plain(shift.unit)})" if shift.unit else text


def _attack(attack: Shift, epsilon: str) -> str:
    written = attack.written
    parts = [f"{plain(written.get('norm'))} at ε = {epsilon}"]
    parts += (f"{key} {plain(written[key])}" for key in _ATTACK_SETTINGS if key in written)
    if attack.sweep:
        parts.append(f"swept over {', '.join(map(severity_text, attack.sweep.values()))}")
    return "; ".join(parts)
