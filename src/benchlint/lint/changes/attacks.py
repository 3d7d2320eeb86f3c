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

_BY_KNOWLEDGE = ("transfer", "blackbox", "whitebox")
# Each is a key of the attack, and a message.
_Weaknesses = Iterator[tuple[str, str]]


def attack_changes(old: Shift, new: Shift) -> Iterator[Change]:
    for find in _bounds, _attacker, _methods:
        for key, message in find(old, new):
            yield Change("CHANGE.ATTACK", (*new.path, key), message)


def _bounds(old: Shift, new: Shift) -> _Weaknesses:
    """Compare the norm and ε. ε is a share of the input range, so 8 of 255 equals 8/255 of 1."""
    if (norm := _word(old, "norm")) and norm != _word(new, "norm"):
        yield "norm", f"the norm is {show(new.written.get('norm'))}, but was {show(norm)}"
        return
    before, now = _number(old, "epsilon"), _number(new, "epsilon")
    if before is None or now is None:
        return
    old_width, new_width = (high - low for low, high in (old.input_range, new.input_range))
    scale = new_width / old_width
    if not 0 < scale < math.inf:
        # Unbounded inputs are standardised ones, which spread about as widely as [0, 1].
        scale = max(new_width, 1) if scale == 0 else 1
    if strength_key(now) == strength_key(before * scale):
        lower = (bound for bound in old.smaller_bounds.values() if bound > 0)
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


def _attacker(old: Shift, new: Shift) -> _Weaknesses:
    """Compare the attacker's effort, threat model and targeting."""
    knew, knows = _word(old, "threat_model"), _word(new, "threat_model")
    gains_gradients = knows == "whitebox" and knew != "whitebox"
    for key in "steps", "restarts", "queries":
        before, now = typed(old.written, key, int), typed(new.written, key, int)
        # An attacker who gains the gradients has no budget of queries.
        if before and now is None and not (key == "queries" and gains_gradients):
            yield key, f"`{key}` is no longer stated, but was {before}"
        elif before and now is not None and now < before:
            yield key, f"`{key}` is {now}, but was {before}"
    old_size, size = _number(old, "step_size"), _number(new, "step_size")
    if new.reach < min(old.reach, 1) and size != old_size:
        was = plain(old_size or "not stated")
        yield "step_size", f"`step_size` is {plain(size)}, too small to reach ε, but was {was}"
    if knew in _BY_KNOWLEDGE and knows not in _BY_KNOWLEDGE[_BY_KNOWLEDGE.index(knew) :]:
        yield "threat_model", f"the threat model is {show(knows)}, but was {show(knew)}"
    if new.written.get("targeted") is True and old.written.get("targeted", False) is False:
        yield "targeted", "the attack is targeted, but `targeted` was `false`"


def _methods(old: Shift, new: Shift) -> _Weaknesses:
    now = new.methods
    if not old.methods and are_single_steps(now):
        yield "attack", f"`attack` is only the single step of {listing(now)}, but was not stated"
    kept, iterates = set(map(skeleton, now)), bool(now) and not are_single_steps(now)
    # An attack that iterates does all that a single step does.
    needed = (name for name in old.methods if not (iterates and are_single_steps([name])))
    if gone := [name for name in needed if skeleton(name) not in kept]:
        yield "attack", f"`attack` no longer includes {listing(gone)}"


def _number(attack: Shift, key: str) -> float | None:
    return written if is_number(written := attack.written.get(key)) else None


def _word(attack: Shift, key: str) -> str | None:
    written = typed(attack.written, key, str)
    return written and (respelled(written, key) or written)
