"""What a spec means: its cells, their limits, its score, its statistics and its alerts.

Rules, the gate, the comparison and the exports all read this. A value that could not be read
counts as absent, so a spec with errors has a protocol too.
"""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple

from benchlint.core.limits import MAX_RESAMPLES
from benchlint.core.source import KeyPath
from benchlint.core.values import INVALID, exact, is_number, items_of, typed, value_at
from benchlint.spec.alerts import AlertRule
from benchlint.spec.scores import ACCURACY, LIMITED, REGRESSION, Metric, Score, score_of
from benchlint.spec.shifts import ADVERSARIAL, NATURAL, Shift, shifts_in
from benchlint.spec.vocabulary import WORDS, canonical

# The shift of the rows that were measured under no shift, and what results may call it.
CLEAN = "clean"
CLEAN_NAMES = (CLEAN, "baseline")
ONLINE = "online_consistency"


@dataclass(frozen=True)
class Limit:
    metric: Metric
    bound: Fraction
    blocks: bool
    # A mean is taken only over cells with the same limit.
    is_overridden: bool = False
    # Where the bound is written, from `robustness`.
    path: KeyPath = field(default=(), compare=False)

    def is_met_by(self, value: Fraction | float) -> bool:
        return self.metric.is_as_good(value, self.bound)


def action_of(limits: list[Limit]) -> Literal["block", "warn"]:
    """What it does to the release if a cell with these limits fails one."""
    return "block" if all(limit.blocks for limit in limits) else "warn"


def bounds_by_key(limits: list[Limit]) -> dict[str, float]:
    """Limits as `thresholds` writes them."""
    return {limit.metric.limit_key or "": float(limit.bound) for limit in limits}


class Cell(NamedTuple):
    """One shift at one strength."""

    shift: Shift
    # Both are None for an axis with no coverage, whose buckets the results will name.
    strength: Hashable
    severity: Any
    limits: list[Limit]


class Override(NamedTuple):
    path: KeyPath
    written: Mapping[str, Any]


class Protocol:
    """Made from the plain data of one `robustness` block."""

    def __init__(self, robustness: Mapping[str, Any]) -> None:
        self.robustness = robustness
        self.thresholds = thresholds = typed(robustness, "thresholds", dict) or {}
        self.aggregate: str = _setting(thresholds, "aggregate", "worst")
        self.decide_by: str = _setting(thresholds, "decide_by", "estimate")
        reporting = typed(robustness, "reporting", dict) or {}
        self.bins: int = _setting(reporting, "ece_bins", 15)
        significance = typed(reporting, "significance", dict) or {}
        self.method: str = _setting(significance, "method", "bootstrap")
        self.resamples: int = _setting(significance, "B", 10_000)
        self.alpha: float = _setting(significance, "alpha", 0.05)
        self.seed: int = _setting(significance, "seed", 0)
        self.correction = canonical(_setting(significance, "correction", "Holm-Bonferroni"))
        self.online = typed(robustness, ONLINE, dict) or {}
        self._written_score = (typed(robustness, "metrics", dict) or {}).get("score", ACCURACY.name)
        # The paths of a cell's overrides → its limits.
        self._limits: dict[tuple[KeyPath, ...], list[Limit]] = {}

    @cached_property
    def score(self) -> Score:
        return score_of(self._written_score) or ACCURACY

    @property
    def has_readable_score(self) -> bool:
        is_readable = self.robustness.get("metrics") is not INVALID
        return is_readable and score_of(self._written_score) is not None

    @cached_property
    def declared(self) -> list[Shift]:
        """Every shift test, axis and attack, whether or not it is enabled."""
        return list(shifts_in(self.robustness))

    @cached_property
    def has_readable_shifts(self) -> bool:
        """False if a value that could not be read may have declared another shift."""
        paths = ["shift_tests"], [NATURAL], [NATURAL, "axes"], [ADVERSARIAL]
        holders = [value_at(self.robustness, path) for path in paths]
        items = [item for holder in holders if type(holder) is list for item in holder]
        names = [shift.written.get("name") for shift in self.declared if shift.kind != "axis"]
        return INVALID not in (*holders, *items, *names)

    @cached_property
    def shifts(self) -> dict[str, Shift]:
        """The enabled shifts, by name."""
        return {shift.name: shift for shift in self.declared if shift.is_enabled}

    @cached_property
    def splits(self) -> list[str]:
        """The splits that each natural axis must be measured on, in lower case."""
        splits = items_of(typed(self.robustness, NATURAL, dict), "splits")
        return list(dict.fromkeys(each.casefold() for each in splits if isinstance(each, str)))

    @cached_property
    def cells(self) -> list[Cell]:
        return [
            Cell(shift, strength, severity, self.limits_for(shift, strength))
            for shift in self.shifts.values()
            for strength, severity in (self.strengths_owed(shift) or {None: None}).items()
        ]

    @cached_property
    def alerts(self) -> list[AlertRule]:
        items = enumerate(items_of(self.online, "alert_rules"))
        return [AlertRule.of((ONLINE, "alert_rules", index), item) for index, item in items]

    def strengths_owed(self, shift: Shift) -> dict[Hashable, Any]:
        """A shift's own strengths or, if it lists none, those that overrides name."""
        overrides = self._overrides.get(shift, {})
        named = {
            key: each[-1].written["severity"] for key, each in overrides.items() if key is not None
        }
        return shift.strengths or named

    def splits_owed(self, shift: Shift) -> list[str]:
        """The splits that the spec asks of a shift, in lower case. Only a natural axis has any."""
        return self.splits if shift.kind == "axis" else []

    def covered_by(self, name: object) -> list[Shift]:
        """The shifts that an override of this name applies to. `adversarial` is every attack."""
        return self._by_override_name.get(name, []) if isinstance(name, str) else []

    def overrides_for(self, shift: Shift | None, strength: Hashable = None) -> list[Override]:
        """The overrides that apply to a cell. A later one wins, and the narrowest come last."""
        own = self._overrides.get(shift, {}) if shift else {}
        return own.get(None, []) + (own.get(strength, []) if strength is not None else [])

    def limits_for(self, shift: Shift | None = None, strength: Hashable = None) -> list[Limit]:
        """A cell's limits, or with no shift the general ones."""
        overrides = self.overrides_for(shift, strength)
        paths = tuple(each.path for each in overrides)
        if paths not in self._limits:
            self._limits[paths] = list(self._limits_under(overrides))
        return self._limits[paths]

    @property
    def clean_limits(self) -> list[Limit]:
        """The limits on the clean score, which can only fall from the reference model's."""
        return [limit for limit in self.limits_for() if limit.metric is REGRESSION]

    def mean_over(self, shift: Shift, limit: Limit) -> str | None:
        """The shift over whose cells a limit is averaged, or None for a mean over all shifts."""
        return None if self.aggregate == "mean" and not limit.is_overridden else shift.name

    def unusable_settings(self) -> Iterator[tuple[str, object]]:
        """Each key and value that nothing can be decided with. A waiver can let these through."""
        limits = (
            (key, written[key], is_number(written[key]) and 0 <= written[key] <= 1)
            for written in (self.thresholds, *(each.written for each in self._listed_overrides))
            for key in LIMITED
            if key in written
        )
        for key, value, is_usable in (
            ("aggregate", self.aggregate, self.aggregate in WORDS["aggregate"]),
            ("decide_by", self.decide_by, self.decide_by in WORDS["decide_by"]),
            ("correction", self.correction, self.correction in WORDS["correction"]),
            ("B", self.resamples, 1 <= self.resamples <= MAX_RESAMPLES),
            ("alpha", self.alpha, 0 < self.alpha < 1),
            ("ece_bins", self.bins, self.bins >= 1),
            ("score", self._written_score, self.has_readable_score),
            *limits,
        ):
            if not is_usable:
                yield key, value

    @cached_property
    def ambiguous_shifts(self) -> dict[Shift, Shift | None]:
        """Each shift whose name is taken → the earlier shift of that name, or None if reserved."""
        first: dict[str, Shift] = {}
        ambiguous: dict[Shift, Shift | None] = {}
        for shift in self.declared:
            name = shift.name.strip().casefold()
            if name in CLEAN_NAMES or (name == ADVERSARIAL and shift.kind != "attack"):
                ambiguous[shift] = None
            elif first.setdefault(name, shift) is not shift:
                ambiguous[shift] = first[name]
        return ambiguous

    def _limits_under(self, overrides: list[Override]) -> Iterator[Limit]:
        actions = [each.written["action"] for each in overrides if "action" in each.written]
        blocks = actions[-1:] != ["warn"]
        for key, metric in LIMITED.items():
            for path, written in reversed([(("thresholds",), self.thresholds), *overrides]):
                if is_number(bound := written.get(key)):
                    is_overridden = not blocks or bound != self.thresholds.get(key)
                    yield Limit(metric, exact(bound), blocks, is_overridden, (*path, key))
                    break

    @cached_property
    def _by_override_name(self) -> dict[str, list[Shift]]:
        attacks = [shift for shift in self.declared if shift.kind == "attack"]
        named = {shift.name: [shift] for shift in self.declared}
        return named | ({ADVERSARIAL: attacks} if attacks else {})

    @cached_property
    def _listed_overrides(self) -> list[Override]:
        return [
            Override(("thresholds", "overrides", index), written)
            for index, written in enumerate(items_of(self.thresholds, "overrides"))
            if isinstance(written, dict)
        ]

    @cached_property
    def _overrides(self) -> dict[Shift, dict[Hashable, list[Override]]]:
        """A shift → a strength, or None for all of them → its overrides."""
        found: dict[Shift, dict[Hashable, list[Override]]] = {}
        widest_first = sorted(
            self._listed_overrides, key=lambda each: each.written.get("shift") != ADVERSARIAL
        )
        for override in widest_first:
            severity = override.written.get("severity")
            for shift in self.covered_by(override.written.get("shift")):
                strength = None if severity in (None, INVALID) else shift.key_of(severity)
                if severity is None or strength is not None:
                    found.setdefault(shift, {}).setdefault(strength, []).append(override)
        return found


def _setting(mapping: Mapping[str, Any], key: str, default: Any) -> Any:
    value = mapping.get(key, default)
    return default if value is INVALID else value
