"""The tables of results in a report."""

from collections.abc import Iterator
from fractions import Fraction

from benchlint.core.phrases import count
from benchlint.core.values import grouped
from benchlint.gate.decision import (
    BEST_TO_WORST,
    CELL_METRICS,
    Cell,
    Check,
    Curve,
    Decision,
    ModelDecision,
    by_shift,
    mean_value,
)
from benchlint.gate.report.reasons import cell_reasons, cell_status, check_status, model_reason
from benchlint.gate.report.table import Row, Table, Text
from benchlint.gate.report.wording import (
    Terms,
    cell_name,
    p_text,
    run_name,
    severity_text,
    sizes,
    with_run,
)
from benchlint.gate.statistics.statistic import Statistic
from benchlint.spec.protocol import action_of
from benchlint.spec.scores import ACC_ROBUST, AUC_ROBUST, Metric

_MOST_WORST = 5
_MOST_WORSE = 10


class Tables:
    """Makes each table. One with no rows is left out of the report."""

    def __init__(self, decision: Decision) -> None:
        self._decision = decision
        self._terms = Terms(decision.protocol.score)
        self._general_limits = decision.protocol.limits_for()

    def worse(self) -> Table:
        pairs, label = self._decision.worse_cells(), self._terms.label(ACC_ROBUST)
        rows = (
            {
                **self._whose(model, cell),
                f"Reference's {label}": self._score(cell.regression.before),
                **self._against_reference(cell),
                "Verdict": cell_status(cell),
                "Own limits": self._own_limits(cell),
            }
            for model, cell in pairs[:_MOST_WORSE]
        )
        return Table.of("Worse than the reference", rows, len(pairs))

    def worst(self) -> Table:
        pairs = [
            (model, cell)
            for model in self._decision.models
            if model.verdict != "pass"
            for cell in model.all_cells
            # A significant regression alone needs no row, since `worse` lists it.
            if cell.failures or cell.sweep_failures or cell.gaps_that_count
        ]
        pairs.sort(key=lambda pair: _badness(*pair), reverse=True)
        rows = (
            {
                **self._whose(model, cell),
                "Verdict": cell_status(cell),
                "Why": ", ".join(cell_reasons(cell, self._terms)),
                "Own limits": self._own_limits(cell),
            }
            for model, cell in pairs[:_MOST_WORST]
        )
        return Table.of("Worst cells", rows, len(pairs))

    def models(self) -> Table:
        label, rows = self._terms.label(ACC_ROBUST), list[Row]()
        for model in self._decision.models:
            scores = (cell.acc_robust.value for cell in model.cells)
            worst = min((score for score in scores if score is not None), default=None)
            rows.append(
                {
                    "Model": model.name,
                    "Verdict": Text(model.verdict, model.verdict),
                    "n": sizes(model.cells),
                    "Baseline": self._score(model.clean_score),
                    f"Worst {label}": self._score(worst),
                    "Mean": self._score(mean_value(model.cells, ACC_ROBUST)),
                    "Why": model_reason(model, self._terms),
                }
            )
        return Table.of("Models", rows)

    def means(self, model: ModelDecision) -> Table:
        rows: Iterator[Row] = (
            {
                "Over": f"{shift or 'all shifts'} ({count(len(cells), 'cell')})",
                "n": sizes(cells),
                "Limit": self._terms.demand(check.limit),
                "Mean": self._terms.estimate(check.statistic, check.limit, _star(check)),
                "Verdict": check_status(check),
            }
            for shift, cells, check in model.means
        )
        return Table.of(_title("Limits on means", model), rows)

    def cells(self, model: ModelDecision, with_p: bool) -> Table:
        """List every cell. `with_p` adds the p-value against the baseline."""
        has_one_clean_score = all(cell.drop_rel.before == model.clean_score for cell in model.cells)
        rows: list[Row] = []
        for cell in model.all_cells:
            test = cell.drop_rel.test if with_p else None
            strength = "" if cell.severity is None else severity_text(cell.severity)
            rows.append(
                {
                    "Shift": "baseline" if cell.is_clean else cell.shift.name,
                    "Severity": with_run(strength, cell.slot),
                    "n": sizes([cell]),
                    "Baseline": None if has_one_clean_score else self._score(cell.drop_rel.before),
                    **self._metrics(cell),
                    "p adj. (baseline)": p_text(test.p_adjusted) if test else None,
                    **self._against_reference(cell),
                    "Verdict": cell_status(cell),
                    "Own limits": self._own_limits(cell),
                }
            )
        title = _title("Cells", model)
        if model.clean_score is not None:
            size = max(cell.clean.size or 0 for cell in model.cells if cell.clean)
            samples = f" on {count(size, 'sample')}" if size else ""
            title += f" (baseline {self._score(model.clean_score)}{samples})"
        return Table.of(title, rows)

    def sweeps(self, model: ModelDecision) -> Table:
        terms = self._terms
        rows = (
            {
                "Attack": with_run(point.shift.name, point.slot),
                "ε": severity_text(point.severity),
                "n": sizes([point]),
                **self._metrics(point),
                terms.change_label: terms.change(point.regression) if point.reference else None,
                "Limits": terms.demands(point.limits) or "none",
                "Role": "gated" if point is cell else _role(point),
            }
            for cell in model.cells
            if cell.shift.sweep
            for point in sorted([cell, *cell.sweep], key=lambda point: point.severity)
        )
        return Table.of(_title("ε sweep", model), rows)

    def shifts(self, model: ModelDecision) -> Table:
        terms = self._terms
        is_plain = terms.label(ACC_ROBUST) == ACC_ROBUST.label
        area_heading = AUC_ROBUST.label if is_plain else f"Area under {terms.score.name}"
        curves = grouped((curve.points[0].shift.name, curve) for curve in model.curves)
        rows: list[Row] = []
        for name, cells in *by_shift(model.cells).items(), ("all cells", model.cells):
            means = {terms.label(metric): self._mean(cells, metric) for metric in CELL_METRICS}
            if any(means.values()):
                areas = "; ".join(self._areas(curves.get(name, []))) or None
                rows.append({"Shift": name, "n": sizes(cells), **means, area_heading: areas})
        return Table.of(_title("Means and areas", model), rows)

    def ungated(self, most_rows: int | None) -> Table:
        ungated = self._decision.evidence.ungated
        rows = (
            {
                "What": each.what,
                "Why": "not declared in the spec" if each.is_undeclared else "no limit applies",
                "Rows": f"{each.rows:,}",
                "First at": each.place,
            }
            for each in ungated[:most_rows]
        )
        return Table.of("Not gated", rows, len(ungated))

    def _whose(self, model: ModelDecision, cell: Cell) -> Row:
        name = model.name if len(self._decision.models) > 1 else None
        return {"Model": name, "Cell": cell_name(cell), "n": sizes([cell])}

    def _score(self, value: Fraction | None) -> str:
        return self._terms.number(ACC_ROBUST, value)

    def _mean(self, cells: list[Cell], metric: Metric) -> str | None:
        mean = mean_value(cells, metric)
        return None if mean is None else self._terms.number(metric, mean)

    def _areas(self, curves: list[Curve]) -> Iterator[str]:
        for points, _, area in curves:
            if area.value is not None:
                run, number = run_name(points[0].slot), self._terms.estimate(area)
                yield f"{run}: {number}" if run else number

    def _metrics(self, cell: Cell) -> Row:
        return {
            self._terms.label(each.metric): None if each.value is None else self._value(cell, each)
            for each in cell.statistics
        }

    def _value(self, cell: Cell, statistic: Statistic) -> Text:
        """Colour a value that fails its limit, and star one whose interval straddles it."""
        check = next((each for each in cell.checks if each.statistic is statistic), None)
        tone = check_status(check).tone if check and check.has_failed else ""
        if statistic is cell.regression:
            return Text(self._terms.change(statistic, _star(check)), tone)
        return Text(self._terms.estimate(statistic, check and check.limit, _star(check)), tone)

    def _against_reference(self, cell: Cell) -> Row:
        if not cell.reference:
            return {}
        test, size = cell.regression.test, cell.regression.size_before
        tone = action_of(cell.limits) if cell.has_regressed else ""
        return {
            "Reference's n": f"{size:,}" if size and size != cell.measurement.size else None,
            self._terms.change_label: self._value(cell, cell.regression),
            "p adj.": Text(p_text(test.p_adjusted), tone) if test else None,
        }

    def _own_limits(self, cell: Cell) -> str | None:
        if not cell.can_block:
            return self._terms.demands(cell.limits)
        own = [limit for limit in cell.limits if limit not in self._general_limits]
        return self._terms.demands(own) or None


def _star(check: Check | None) -> str:
    return "*" if check and check.straddles else ""


def _title(title: str, model: ModelDecision) -> str:
    return f"{title} of {model.name}" if model.name else title


def _role(point: Cell) -> Text:
    if point.failures:
        return Text("past limit", action_of(point.limits))
    if all(each.value is None for each in point.statistics):
        return Text("no result")
    return Text("within limits" if point.limits else "curve only")


def _badness(model: ModelDecision, cell: Cell) -> tuple[int, int, bool, Fraction]:
    """Rank by verdict, and then by how far the cell is past a limit."""
    margins = (
        (check.limit.bound - at_best) * (1 if check.limit.metric.higher_is_better else -1)
        for check in cell.checks_with_sweep
        if (at_best := check.statistic.at_best) is not None
    )
    model_rank, cell_rank = map(BEST_TO_WORST.index, (model.verdict, cell.effect))
    return model_rank, cell_rank, cell.has_failed, max(margins, default=Fraction(0))
