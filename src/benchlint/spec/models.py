"""The keys of a spec and their types. Which keys must be there, and limits on values, are rules.

Any key may be left out, but writing one with no value is a type error. The models only validate:
everything else reads the plain data that they dump, from which absent keys stay absent.
"""

from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from benchlint.spec.types import (
    BandEdge,
    Count,
    Expression,
    InUnit,
    Measure,
    Milliseconds,
    Number,
    OrList,
    OrMapping,
    RangeEnd,
    Strength,
    StrengthOrBand,
)


def chapter(description: str, words: str | None = None) -> Any:
    """A key that the chapter defines. `words` names its list in the vocabulary."""
    return Field(None, description=description, json_schema_extra={"ours": False, "words": words})


def ours(description: str, words: str | None = None) -> Any:
    """A key that benchlint adds, where the chapter's prose asks for something and has no key."""
    return Field(None, description=description, json_schema_extra={"ours": True, "words": words})


class Block(BaseModel):
    # pydantic reports every unknown key, so a spec that it accepts needs no search for them.
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)

    takes_any_key: ClassVar[bool] = False


_SAMPLES = "The samples that each of its results owes; the baseline's number if absent."


class ShiftTest(Block):
    name: str = chapter("The shift's name, unique in the spec.", "shift")
    severity: list[Strength] = chapter("Strengths to test: numbers in `unit`, or words.")
    ms: list[Milliseconds] = chapter("Time windows to test, in milliseconds.")
    bands: list[list[BandEdge]] = chapter("Frequency bands, each `[low, high]`.")
    unit: Measure = chapter("The unit of `severity` or `bands`.", "unit")
    policy: str = chapter("How the shift is applied.", "policy")
    noise: str = ours("The kind of noise that is added.", "noise")
    seed: Count = ours("The random seed of the shift.")
    position: str = ours("Whether noise comes before or after normalising.", "position")
    boundary: str = ours("How jitter treats the ends of a signal.", "boundary")
    mask: str = ours("What fills a removed band.", "mask")
    samples: Count = ours(_SAMPLES)


class NaturalShifts(Block):
    axes: list[str] = chapter("The ways in which real data varies.", "axis")
    splits: list[str] = chapter("The data splits to evaluate each axis on.", "split")
    coverage: dict[str, dict[str, Count]] = ours("Axis → bucket → number of samples.")
    data_card: str = ours("The data card's path, from the spec's folder.")


class Adversarial(Block):
    enabled: bool = chapter("Whether the attack is run.")
    threat_model: str = chapter("What the attacker knows.", "threat_model")
    norm: str = chapter("The norm that bounds the perturbation.", "norm")
    epsilon: Number = chapter("The bound on the perturbation, such as `8/255`.")
    steps: Count = chapter("Iterations of the attack.")
    restarts: Count = chapter("Random restarts of the attack.")
    targeted: bool = chapter("Whether the attack aims at a chosen class.")
    name: str = ours("What results and overrides call this item of a list of attacks.")
    attack: OrList[str] = ours("The method, or a list of them: an ensemble.", "attack")
    epsilons: list[Number] = ours("A sweep of bounds, for the curve of accuracy on ε.")
    step_size: Number = ours("The size of one step, on the scale of `epsilon`.")
    input_range: list[RangeEnd] = ours(
        "`[low, high]` of the inputs; `[0, 1]` if absent. An end may be `-.inf` or `.inf`."
    )
    queries: Count = ours("The query budget of a black-box attack.")
    deployment: str = ours("Where adversarial samples are used.", "deployment")
    isolated: bool = ours("Whether they are kept apart from production traffic.")
    samples: Count = ours(_SAMPLES)


class ScoreDefinition(Block):
    name: str = ours("The score's name, which may head its column of results.", "score")
    higher_is_better: bool = ours("Whether a higher score is a better one.")
    range: list[Number] = ours("`[low, high]` of the score; `[0, 1]` if absent.")


class Metrics(Block):
    primary: list[str] = chapter("The metrics to report.", "metric")
    curves: list[str] = chapter("The curves to draw.", "curve")
    score: OrMapping[str, ScoreDefinition] = ours(
        "What is measured: a known name, or `{name, higher_is_better, range}`; "
        "`accuracy` if absent.",
        "score",
    )


class Limits(Block):
    drop_rel_max: Number = chapter("The largest relative drop Δ_rel, from 0 to 1.")
    acc_robust_min: Number = chapter("The lowest accuracy under shift, from 0 to 1.")
    ece_max_under_shift: Number = chapter("The largest ECE under shift, from 0 to 1.")
    regression_max: Number = ours(
        "The largest fall in `acc_robust` from the reference model, from 0 to 1."
    )


class Override(Limits):
    shift: str = ours("The shift, axis or attack; `adversarial` is every attack.")
    severity: StrengthOrBand = ours("One strength, band or bucket; all if absent.")
    action: str = ours("Whether a failed limit blocks the release or warns.", "action")


class Thresholds(Limits):
    aggregate: str = ours("What the limits apply to; `worst` if absent.", "aggregate")
    decide_by: str = ours(
        "Whether the estimate or its whole interval must meet a limit; `estimate` if absent.",
        "decide_by",
    )
    overrides: list[Override] = ours("Other limits for single shifts or cells.")


class Significance(Block):
    method: str = chapter("How intervals and p-values are worked out.", "method")
    B: Count = chapter("The number of bootstrap resamples; at least 10000.")
    alpha: Number = chapter("The significance level; 0.05 gives a 95% interval.")
    correction: str = ours("The correction for many comparisons.", "correction")
    seed: Count = ours("The random seed of the bootstrap.")


class Reporting(Block):
    table_axes: list[str] = chapter("The axes of the results table.", "table_axis")
    include_ci: bool = chapter("Whether confidence intervals are reported.")
    significance: Significance = chapter("The test of significance.")
    ece_bins: Count = ours("The number of bins for ECE; 15 if absent.")


class AlertRule(Block):
    name: str = chapter("The alert's name, unique in the spec.")
    rule: Expression = chapter("`METRIC OP NUMBER [for DURATION]`: `Δ_rel>0.10 for 60m`.")
    severity: str = chapter("How urgent the alert is.", "alert_severity")


class OnlineConsistency(Block):
    shadow_mode: bool = chapter("Whether the model first runs on shadow traffic.")
    window: Measure = chapter("How long traffic is observed: `7d`, `P7D`, `90 min`.")
    drift_monitors: list[str] = chapter("The measures of drift to watch.", "monitor")
    alert_rules: list[AlertRule] = chapter("Conditions that raise an alert.")


class Latency(Block):
    takes_any_key = True

    p50: Milliseconds = ours("The median latency.")
    p95: Milliseconds = ours("The 95th percentile of latency.")
    p99: Milliseconds = ours("The 99th percentile of latency.")


_Rate = Annotated[float, InUnit("1/s")]
_Ratio = Annotated[float, InUnit("fraction")]


class Performance(Block):
    takes_any_key = True

    QPS: _Rate = ours("Queries a second.")
    qps: _Rate = ours("Another spelling of `QPS`.")
    latency_ms: OrMapping[Milliseconds, Latency] = ours("Latency in ms: one value, or percentiles.")
    ρ: _Ratio = ours("Utilisation, a pure number.")
    rho: _Ratio = ours("Another spelling of `ρ`.")
    net_mbps: Annotated[float, InUnit("Mbps")] = ours("Bandwidth in megabits a second.")
    size_bytes: Annotated[float, InUnit("B")] = ours("Size in bytes.")
    T_inf: Milliseconds = ours("The time of one inference. A bare number is in ms.")
    power_w: Annotated[float, InUnit("W")] = ours("Power in watts.")


_PERFORMANCE = "Performance and resources. A bare number is in the key's unit."


class Robustness(Block):
    shift_tests: list[ShiftTest] = chapter("Synthetic shifts and their strengths.")
    natural_shifts: NaturalShifts = chapter("Shifts that occur in real data.")
    adversarial: OrList[Adversarial] = chapter("An attack, or a list of named attacks.")
    metrics: Metrics = chapter("The metrics and curves to report.")
    thresholds: Thresholds = chapter("The limits that block a release.")
    reporting: Reporting = chapter("Tables, intervals and significance.")
    online_consistency: OnlineConsistency = chapter("Monitoring after release.")
    performance: Performance = ours(_PERFORMANCE)


class PathQuantity(Block):
    name: str = ours("The quantity's symbol, such as `T_arr`.")
    delta_form: str = ours("Whether `c_ref` is inside the integral.", "delta_form")
    path: str = ours("The path of integration, such as `gamma(ell)`.")
    measure: str = ours("The measure of integration, such as `d ell`.")
    formula: Expression = ours("The formula, whose dimension is checked.")


class Metrology(Block):
    takes_any_key = True

    units: str = chapter("The system of units. It must be `SI`.", "units")
    check_dim: bool = chapter("Whether dimensions are checked. It must be `true`.")
    performance: Performance = ours(_PERFORMANCE)
    symbols: dict[str, Measure] = ours("Name → quantity or unit, for formulas.")
    equations: list[Expression] = ours("Formulas whose dimensions are checked.")
    path_quantities: list[PathQuantity] = ours("Quantities integrated along a path.")


class Spec(Block):
    """The robustness and metrology block of a benchmark (EFT.WP.Data.Benchmarks, chapter 12)."""

    takes_any_key = True

    robustness: Robustness = chapter("How robustness is tested, reported and gated.")
    metrology: Metrology = chapter("Units and the check of dimensions.")
    performance: Performance = ours(_PERFORMANCE)


ROOT_KEYS = ("robustness", "metrology")
