"""Functions for rules about one shift test or one attack."""

from functools import lru_cache
from itertools import pairwise
from typing import Any

from benchlint.core.patterns import regex
from benchlint.core.phrases import show
from benchlint.core.values import INVALID, MISSING, is_number
from benchlint.expr.functions import (
    ANY,
    BOOLEAN,
    LIST,
    MAPPING,
    Complaint,
    Complaints,
    Function,
    check,
)
from benchlint.expr.runtime import NUMBERS, Skipped, readable
from benchlint.spec.strengths import strength_key, strengths_of
from benchlint.spec.vocabulary import WORDS, are_single_steps, is_placeholder, meant

_BY_POLICY = {"additive-noise": "snr_drop", "shuffle-window": "time_jitter"}
# Each of the chapter's shifts → words that name it, and words that name other shifts on its scale.
_NAMES = {
    "snr_drop": (
        regex("noise|snr|awgn"),
        regex("gain|volume|loud|ampli|atten|clip|compress|bass|treble|equali|boost|reverb|rir"),
    ),
    "time_jitter": (
        regex("jitter"),
        regex(
            "echo|reverb|rt60|rir|chorus|flang|phaser|delay|laten|shift|offset|sync|mask|drop"
            "|loss|gap|silen|crop|cut|trunc|trim|pad|chunk|fade|revers|blur|expos|duration|length"
        ),
    ),
    "spec_notch": (regex("notch|stop|reject"), regex("pass|equali|gain|boost|noise|limit")),
}


def _chapter_shift(shift: dict[str, Any]) -> Any:
    """Return which of the chapter's three shifts this is, under whatever name."""
    name, policy, unit = shift.get("name", ""), shift.get("policy", ""), shift.get("unit")
    if name in WORDS["shift"]:
        return name
    if INVALID in (name, policy, unit):
        raise Skipped
    by_scale: str | None
    if "bands" in shift:
        by_scale = "spec_notch"
    elif "ms" in shift or unit == "ms":
        by_scale = "time_jitter"
    else:
        by_scale = "snr_drop" if unit == "dB" else None
    return _kind_of(name, policy, by_scale) or MISSING


@lru_cache(maxsize=4096)
def _kind_of(name: str, policy: str, by_scale: str | None) -> str | None:
    if by_policy := _BY_POLICY.get(meant(policy, "policy") or policy):
        return by_policy
    if by_scale is None:
        return None
    own_words, other_words = _NAMES[by_scale]
    if own_words.search(f"{name} {policy}".lower()):
        return by_scale
    has_own_policy = not is_placeholder(policy)
    return None if has_own_policy or other_words.search(name.lower()) else by_scale


def is_single_step(attack: dict[str, Any]) -> bool:
    written = readable(attack.get("attack", []))
    return are_single_steps(list(map(readable, written)) if type(written) is list else [written])


def _is_plain_scale(scale: list[Any]) -> bool:
    """Whether a scale holds only numbers, with none repeated and none negative."""
    are_numbers = NUMBERS.issuperset(map(type, scale))
    return are_numbers and len(set(scale)) == len(scale) and (not scale or min(scale) >= 0)


def _strength(strength: Any, unit: Any) -> Any:
    if type(strength) is int:
        return strength
    if type(strength) is list:
        return [_strength(readable(edge), unit) for edge in strength]
    key = strength_key(strength, unit if type(unit) is str else "")
    return list(key) if type(key) is tuple else key


def _no_overlap(bands: list[Any]) -> Complaints:
    sound = sorted(
        (band, index)
        for index, band in enumerate(bands)
        if type(band) is list and len(band) == 2 and all(map(is_number, band)) and band[0] < band[1]
    )
    return [
        Complaint(f"the bands {show(lower)} and {show(upper)} overlap", (max(first, second),))
        for (lower, first), (upper, second) in pairwise(sound)
        if upper[0] < lower[1]
    ]


SHIFT_FUNCTIONS = {
    "chapter_shift": Function(_chapter_shift, (MAPPING,)),
    "is_single_step": Function(is_single_step, (MAPPING,), BOOLEAN),
    "is_plain_scale": Function(_is_plain_scale, (LIST,), BOOLEAN),
    "strength": Function(_strength, (ANY, ANY)),
    "strengths": Function(strengths_of, (MAPPING,), LIST),
    "no_overlap": check(_no_overlap, LIST),
}
