"""An attack that got weaker."""

import math
from collections.abc import Iterator

from benchlint.core.phrases import listing, plain, show
from benchlint.core.spelling import skeleton
from benchlint.core.values import is_number, typed
from benchlint.lint.changes.change import Change
from benchlint.spec.shifts import Shift
from benchlint.spec.strengths import strength_key, strength_text
from benchlint.spec.vocabulary import are_single_steps, respelled

_RULE = "CHANGE.ATTACK"
_BY_KNOWLEDGE = ("transfer", "blackbox", "whitebox")


def attack_changes(old: Shift, new: Shift) -> Iterator[Change]:
    for key, message in _weaknesses(old, new):
        yield Change(_RULE, (*new.path, key), message)


def _weaknesses(old: Shift, new: Shift) -> Iterator[tuple[str, str]]:
    norm, new_norm = _word(old, "norm"), _word(new, "norm")
    if norm and norm != new_norm:
        yield "norm", f"the norm is {show(new.written.get('norm'))}, but was {show(norm)}"
    else:
        yield from _bounds(old, new)
    knew, knows = _word(old, "threat_model"), _word(new, "threat_model")
    gains_gradients = knows == "whitebox" and knew != "whitebox"
    for key in "steps", "restarts", "queries":
        before, now = typed(old.written, key, int), typed(new.written, key, int)
        # An attacker who gains the gradients has no budget of queries.
        if before and now is None and not (key == "queries" and gains_gradients):
            yield key, f"`{key}` is no longer stated, but was {before}"
        elif before and now is not None and now < before:
            yield key, f"`{key}` is {now}, but was {before}"
    if new.reach < min(old.reach, 1) and _step_size(new) != _step_size(old):
        was = plain(_step_size(old)) if _step_size(old) else "not stated"
        yield (
            "step_size",
            f"`step_size` is {plain(_step_size(new))}, too small to reach ε, but was {was}",
        )
    if knew in _BY_KNOWLEDGE and knows not in _BY_KNOWLEDGE[_BY_KNOWLEDGE.index(knew) :]:
        yield "threat_model", f"the threat model is {show(knows)}, but was {show(knew)}"
    if new.written.get("targeted") is True and old.written.get("targeted", False) is False:
        yield "targeted", "the attack is targeted, but `targeted` was `false`"
    yield from (("attack", message) for message in _lost_methods(old.methods, new.methods))


def _lost_methods(old: list[str], new: list[str]) -> Iterator[str]:
    if not old and are_single_steps(new):
        yield f"`attack` is only the single step of {listing(new)}, but was not stated"
    kept, iterates = set(map(skeleton, new)), bool(new) and not are_single_steps(new)
    # An attack that iterates does all that a single step does.
    needed = (name for name in old if not (iterates and are_single_steps([name])))
    if gone := [name for name in needed if skeleton(name) not in kept]:
        yield f"`attack` no longer includes {listing(gone)}"


def _step_size(attack: Shift) -> float | None:
    size = attack.written.get("step_size")
    return size if is_number(size) else None


def _word(attack: Shift, key: str) -> str | None:
    written = typed(attack.written, key, str)
    return written and (respelled(written, key) or written)


def _bounds(old: Shift, new: Shift) -> Iterator[tuple[str, str]]:
    """Bounds are compared as shares of the input range, so 8 of 255 is 8/255 of 1."""
    before, now = old.written.get("epsilon"), new.written.get("epsilon")
    if not is_number(before) or not is_number(now):
        return
    scale = _width(new) / _width(old)
    if not 0 < scale < math.inf:
        # Unbounded inputs are standardised ones, which spread about as widely as [0, 1].
        scale = max(_width(new), 1) if scale == 0 else 1
    if strength_key(now) == strength_key(before * scale):
        # The smaller bounds of a sweep can block too.
        lower = (bound for bound in old.sweep.values() if 0 < bound < before)
        if gone := [bound for bound in lower if strength_key(bound * scale) not in new.sweep]:
            yield "epsilons", f"the sweep no longer includes {listing(map(strength_text, gone))}"
    elif now < before * scale and scale == 1:
        yield "epsilon", f"`epsilon` is {strength_text(now)}, but was {strength_text(before)}"
    elif now < before * scale:
        yield (
            "input_range" if "input_range" in new.written else "epsilon",
            f"ε is {strength_text(now)} in the range {show(new.input_range)}, "
            f"but was {strength_text(before)} in the range {show(old.input_range)}",
        )


def _width(attack: Shift) -> float:
    low, high = attack.input_range
    return high - low
