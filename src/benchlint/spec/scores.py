"""The metrics that a spec can limit or watch, and the scores that a benchmark can measure."""

import math
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from benchlint.core.spelling import skeleton
from benchlint.core.values import exact, is_number

_Value = TypeVar("_Value")


class Metric(NamedTuple):
    # As JSON and the code name it.
    name: str
    # As reports show it.
    label: str
    # As specs and alerts write it. The first is the chapter's.
    spellings: tuple[str, ...]
    # None if neither direction is the better one.
    higher_is_better: bool | None
    low: float = 0
    high: float = math.inf
    # Its key under `thresholds`, if the gate applies a limit to it.
    limit_key: str | None = None
    # What a bare number is in. Empty for a pure number.
    unit: str = ""

    def is_as_good(self, value: Fraction | float, other: Fraction | float) -> bool:
        return value >= other if self.higher_is_better else value <= other


ACC_ROBUST = Metric(
    "acc_robust", "acc_robust", ("acc_robust", "robust_accuracy"), True, 0, 1, "acc_robust_min"
)
DROP_REL = Metric("drop_rel", "Δ_rel", ("Δ_rel", "delta_rel"), False, -math.inf, 1, "drop_rel_max")
ECE = Metric("ece", "ECE", ("ece", "ECE"), False, 0, 1, "ece_max_under_shift")
BRIER = Metric("brier", "Brier", ("brier", "Brier"), False, 0, 2)
# The fall in `acc_robust` from the reference model.
REGRESSION = Metric("regression", "regression", (), False, -1, 1, "regression_max")
AUC_ROBUST = Metric("auc_robust", "auc_robust", ("auc_robust",), True, 0, 1)
METRICS = (
    *(ACC_ROBUST, DROP_REL, ECE, BRIER, REGRESSION, AUC_ROBUST),
    Metric("drift_kl", "drift_kl", ("drift_kl",), False),
    Metric("psi", "psi", ("psi",), False),
    Metric("QPS", "QPS", ("QPS", "qps"), None, unit="1/s"),
    Metric("latency_ms", "latency_ms", ("latency_ms",), None, unit="ms"),
    Metric("rho", "ρ", ("ρ", "rho"), None),
    Metric("net_mbps", "net_mbps", ("net_mbps",), None, unit="Mbps"),
    Metric("size_bytes", "size_bytes", ("size_bytes",), None, unit="B"),
    Metric("T_inf", "T_inf", ("T_inf",), None, unit="ms"),
    Metric("power_w", "power_w", ("power_w",), None, unit="W"),
)
# Each key under `thresholds` that is a limit → its metric.
LIMITED = {metric.limit_key: metric for metric in METRICS if metric.limit_key}
_BY_SPELLING = {spelling: metric for metric in METRICS for spelling in metric.spellings}


def metric_named(written: str) -> Metric | None:
    """The metric of a name in a spec or an alert. `latency_ms.p99` is `latency_ms`."""
    stem, mark, percentile = written.rpartition("p")
    if mark and percentile.isdigit() and stem[:-1] == "latency_ms" and stem[-1] in "._":
        written = stem[:-1]
    return _BY_SPELLING.get(written)


class Score(NamedTuple):
    """What a benchmark measures. The limits apply to it once it is turned into `acc_robust`."""

    name: str
    higher_is_better: bool
    low: float = 0
    high: float = 1
    # The spec gives the range, so values are taken as they are and are never per cent.
    has_own_range: bool = False
    # Each sample is right or wrong, so a score and its `n` are enough for an interval.
    is_right_or_wrong: bool = False
    # A word error rate counts insertions too, so it has no ceiling.
    may_pass_high: bool = False
    owes_ece: bool = False

    @property
    def is_known(self) -> bool:
        """Whether it is one of `SCORES`, and not a spec's own."""
        return skeleton(self.name) in _SCORES_BY_SKELETON

    @property
    def best_and_worst(self) -> tuple[float, float]:
        return (self.high, self.low) if self.higher_is_better else (self.low, self.high)

    def as_acc_robust(self, value: _Value) -> _Value:
        """Scale a `Fraction`, or an array of floats, so that 0 is the worst and 1 the best."""
        number: Any = exact if isinstance(value, Fraction) else float
        share = (value - number(self.low)) / (number(self.high) - number(self.low))
        scaled: _Value = share if self.higher_is_better else 1 - share
        return scaled

    def in_own_terms(self, acc_robust: Fraction) -> Fraction:
        share = acc_robust if self.higher_is_better else 1 - acc_robust
        return exact(self.low) + share * (exact(self.high) - exact(self.low))


ACCURACY = Score("accuracy", True, is_right_or_wrong=True, owes_ece=True)
SCORES = (
    ACCURACY,
    Score("error", False, is_right_or_wrong=True, owes_ece=True),
    *(Score(name, False, may_pass_high=True) for name in ("WER", "CER")),
    *(Score(name, True) for name in ("F1", "mAP", "mIoU", "AUROC")),
    Score("exact_match", True, is_right_or_wrong=True),
    Score("attack_success_rate", False, is_right_or_wrong=True),
)
_SCORES_BY_SKELETON = {skeleton(score.name): score for score in SCORES}


def score_of(written: object) -> Score | None:
    """The score that `metrics.score` states. None if it does not say enough to work with."""
    if isinstance(written, str):
        return _SCORES_BY_SKELETON.get(skeleton(written))
    if not isinstance(written, dict) or not isinstance(name := written.get("name"), str):
        return None
    known = score_of(name)
    direction = written.get("higher_is_better", known and known.higher_is_better)
    if not isinstance(direction, bool) or (known and known.higher_is_better != direction):
        return None
    score = known or Score(name, direction)
    if "range" not in written:
        return score
    ends = written["range"]
    if not isinstance(ends, list) or not is_range(ends) or math.inf in map(abs, ends):
        return None
    return score._replace(low=ends[0], high=ends[1], has_own_range=True)


def is_range(ends: list[Any]) -> bool:
    """Whether a list is a number followed by a higher one."""
    return len(ends) == 2 and all(map(is_number, ends)) and ends[0] < ends[1]
