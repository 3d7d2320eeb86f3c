"""Keys that the models do not have: misspelt, misplaced or just unknown."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from pydantic_core import ValidationError

from benchlint.core.findings import Problem
from benchlint.core.phrases import listing, name_of, show
from benchlint.core.source import KeyPath
from benchlint.core.spelling import is_plain_typo, likeliest, near_misses
from benchlint.core.values import grouped
from benchlint.spec.diagnose.advice import SEVERAL_ATTACKS
from benchlint.spec.fixes import key_fix
from benchlint.spec.hosts import is_shaped_like, misspells, near_root
from benchlint.spec.locator import Locator
from benchlint.spec.models import ROOT_KEYS, Adversarial, Block, Limits, Robustness
from benchlint.spec.scores import REGRESSION
from benchlint.spec.shape import block_at, every_key, keys_of

# What people call a key, where that is too far from its name to be a near miss.
_OTHER_NAMES = {
    "eps": "epsilon",
    "ε": "epsilon",
    "iterations": "steps",
    "attack_steps": "steps",
    "ci": "include_ci",
    "alfa": "alpha",
    "α": "alpha",
    "severities": "severity",
    "axis": "axes",
    "querys": "queries",
    "path_quantity": "path_quantities",
    "name": "shift",
}
# Keys of ours that decide a release. Like the chapter's, they are errors in the wrong place.
_DECIDING_KEYS = (REGRESSION.limit_key, "decide_by")
# These decide too, but have other meanings, so they are errors only beside their own block.
_AMBIGUOUS_DECIDING_KEYS = ("aggregate", "overrides", "score", "higher_is_better", "range")
_OWN_KEY = "if the key is your own, start it with `x-`"


class KeyFault(NamedTuple):
    problem: Problem | None
    # The path of the key that was meant. Rules that need it are skipped, not failed.
    meant: KeyPath | None = None
    # For a misplaced key, the mapping that it is in and the one that it belongs in.
    move: tuple[KeyPath, KeyPath] | None = None


def unknown_key(locator: Locator, path: KeyPath, siblings: dict[str, Any]) -> KeyFault:
    """What is wrong, if anything, with a key in our blocks that its model does not have."""
    parent, name = path[:-1], str(path[-1])
    block = block_at(parent)
    assert block
    absent = [key for key in keys_of(block) if key not in siblings]
    guesses = near_misses(name, absent) or [key for key in absent if key == _OTHER_NAMES.get(name)]
    if guesses:
        # Where any key is allowed, a near miss may be the author's own word.
        is_free = block.takes_any_key and keys_of(block)[guesses[0]].is_ours
        is_sure = not is_free and _takes(block, guesses[0], siblings[name])
        return _misspelt(locator, path, guesses, is_sure=is_sure)
    if block.takes_any_key:
        return KeyFault(None)
    if homes := _homes_of(name, parent):
        # The nearest one, for a key such as `name` that several mappings have.
        return _misplaced(locator, path, max(homes, key=lambda home: _shared_keys(home, parent)))
    guess = _with_the_words_of(name, absent) or likeliest(name, absent)
    is_limit = issubclass(block, Limits)
    if guess and is_limit:
        return _misspelt(locator, path, [guess], is_sure=False)
    if is_limit:
        rule, outcome = "SPEC.UNKNOWN_LIMIT", "so the gate will not enforce it"
    else:
        rule, outcome = "SPEC.UNKNOWN_KEY", "so nothing checks it"
    message = f"unknown key {show(name)} in {name_of(parent)}, {outcome}"
    help = _help_for_unknown(path, block, siblings[name], guess)
    return KeyFault(locator.problem(rule, path, message, help, at_key=True))


def _help_for_unknown(path: KeyPath, block: type[Block], value: object, guess: str | None) -> str:
    if path[-1] == "lower_is_better":
        return "write `higher_is_better` instead, with the opposite value"
    if block is Adversarial and is_shaped_like(keys_of(Robustness)["adversarial"], value):
        return SEVERAL_ATTACKS
    if guess:
        return f"did you mean `{guess}`? Or, {_OWN_KEY}"
    if homes := _homes().get(str(path[-1])):
        return f"it has a meaning only {' or '.join(_place(home) for home, _ in homes)}; {_OWN_KEY}"
    return f"the keys here are {listing(keys_of(block), 'and')}; {_OWN_KEY}"


def _place(home: KeyPath) -> str:
    names = ".".join(step for step in home if isinstance(step, str))
    return f"in an item of `{names}`" if 0 in home else f"under `{names}`" if home else "at the top"


def host_faults(locator: Locator, blocks: Sequence[object]) -> Iterator[KeyFault]:
    """The keys of a task or the top level that are plainly meant for us. Others are left alone.

    `blocks` are the values of `robustness` in or below that mapping.
    """
    host, keys = locator.value_at(()), keys_of(Robustness)
    has_both_roots = all(root in host for root in ROOT_KEYS)
    for name, value in host.items():
        root = None if has_both_roots else near_root(name)
        if root and root not in host and (not locator.base or misspells(name, value, root)):
            yield _misspelt(locator, (name,), [root], is_sure=True)
        elif name in keys and name != "performance" and is_shaped_like(keys[name], value):
            is_lacking = (isinstance(block, dict) and name not in block for block in blocks)
            if all(is_lacking) or ("robustness" not in host and not any(blocks)):
                yield _misplaced(locator, (name,), ("robustness",))


def _takes(block: type[Block], name: str, value: object) -> bool:
    """Whether a key could hold a value: `step: 0.01` cannot have been meant as `steps`."""
    try:
        # The keys of an inner block are judged on their own.
        return bool(keys_of(block)[name].block or block.model_validate({name: value}))
    except ValidationError:
        return False


def _with_the_words_of(name: str, keys: list[str]) -> str | None:
    """The one key that has every word of a name: `max_drop` is short for `drop_rel_max`."""
    words = set(re.findall("[a-z]+", name.lower()))
    found = [key for key in keys if words and words <= set(key.split("_"))]
    return found[0] if len(found) == 1 else None


def _misspelt(locator: Locator, path: KeyPath, guesses: list[str], *, is_sure: bool) -> KeyFault:
    name = str(path[-1])
    safe = is_sure and len(guesses) == 1 and is_plain_typo(name, guesses[0])
    problem = locator.problem(
        "SPEC.MISSPELT_KEY",
        path,
        f"unknown key {show(name)}, so its value is neither checked nor used",
        f"did you mean {listing(guesses)}?" + ("" if safe else f" Or, {_OWN_KEY}"),
        at_key=True,
        fix=key_fix(locator, path, guesses[0], safe=safe),
    )
    return KeyFault(problem, (*path[:-1], guesses[0]))


def _misplaced(locator: Locator, path: KeyPath, home: KeyPath) -> KeyFault:
    outermost = f"directly in {name_of(locator.base)}" if locator.base else "at the top level"
    here = f"in {name_of(path[:-1])}" if path[:-1] else outermost
    problem = locator.problem(
        "SPEC.MISPLACED_KEY",
        path,
        f"{show(path[-1])} belongs {_place(home) if home else outermost}, not {here}",
        f"move it there, with any keys that go with it; {_OWN_KEY}",
        at_key=True,
    )
    return KeyFault(problem, None if 0 in home else (*home, path[-1]), (path[:-1], home))


def _shared_keys(left: KeyPath, right: KeyPath) -> int:
    return sum(isinstance(step, str) and step in right for step in left)


def _homes_of(name: str, parent: KeyPath) -> list[KeyPath]:
    """The mappings in which a key belongs, if it cannot be the author's own in `parent`."""
    return [
        home
        for home, is_ours in _homes().get(name, ())
        if not is_ours
        or name in _DECIDING_KEYS
        or (name in _AMBIGUOUS_DECIDING_KEYS and home[:-1] == parent)
    ]


@cache
def _homes() -> dict[str, list[tuple[KeyPath, bool]]]:
    """A key's name → each mapping that has it, and whether benchlint added it there."""
    # A misplaced limit is said to belong in `thresholds`, and not in an override.
    keys = ((path, key) for path, key in every_key() if "overrides" not in path)
    return grouped((key.name, (path, key.is_ours)) for path, key in keys)
