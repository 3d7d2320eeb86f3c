"""What a spec tests: its shift tests, natural axes and attacks, all as one kind of thing."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from benchlint.core.source import KeyPath
from benchlint.core.values import INVALID, is_number, items_of, typed
from benchlint.spec.scores import is_range
from benchlint.spec.strengths import SCALES, by_key, strength_key, strengths_of

ADVERSARIAL = "adversarial"
NATURAL = "natural_shifts"
EPSILON_CURVE = "acc-vs-ε"


@dataclass(eq=False, repr=False)
class Shift:
    name: str
    # As messages call it. A `shift` is an item of `shift_tests`.
    kind: Literal["shift", "axis", "attack"]
    # Where it is declared, from `robustness`.
    path: KeyPath
    # The shift test's or the attack's own keys, or an axis's bucket → number of samples.
    written: Mapping[str, Any]
    # Its severities, its buckets, or the attack's ε.
    listed: list[Any] = field(default_factory=list)
    unit: str = ""

    @cached_property
    def strengths(self) -> dict[Hashable, Any]:
        """`strength_key` → the strength as written. Empty if the results say which there are."""
        return by_key((each for each in self.listed if _is_readable(each)), self.unit)

    @property
    def strengths_path(self) -> KeyPath:
        """Where its strengths are written, or would be."""
        if self.kind == "axis":
            return NATURAL, "coverage", self.name
        return *self.path, next((key for key in SCALES if key in self.written), "epsilon")

    @property
    def _attack(self) -> Mapping[str, Any]:
        """An attack's keys. In a shift test, or as an axis's buckets, they would mean nothing."""
        return self.written if self.kind == "attack" else {}

    @cached_property
    def sweep(self) -> dict[Hashable, Any]:
        """An attack's `epsilons`, keyed like `strengths`."""
        return by_key(filter(is_number, items_of(self._attack, "epsilons")))

    @property
    def curve_strengths(self) -> dict[Hashable, Any]:
        """The points of its curve: its own strengths, and those of any sweep."""
        return self.sweep | self.strengths

    @cached_property
    def smaller_bounds(self) -> dict[Hashable, Any]:
        """The part of an attack's sweep that is below its ε, and so is held to the same limits."""
        epsilon = self._attack.get("epsilon")
        return {
            key: each for key, each in self.sweep.items() if is_number(epsilon) and each < epsilon
        }

    @property
    def is_enabled(self) -> bool:
        return self._attack.get("enabled") is not False

    @property
    def ensemble(self) -> list[str]:
        """The attacks that each sample must survive, where `attack` is a list."""
        return [name for name in items_of(self._attack, "attack") if isinstance(name, str)]

    @property
    def methods(self) -> list[str]:
        """An attack's ensemble, or else its one method."""
        return [only] if (only := typed(self._attack, "attack", str)) else self.ensemble

    @property
    def input_range(self) -> list[float]:
        """The low and high end of an attack's inputs."""
        ends = items_of(self._attack, "input_range")
        return ends if is_range(ends) else [0, 1]

    @property
    def reach(self) -> float:
        """The share of ε that an attack's steps can cover. 1 if the spec does not say."""
        size, steps, bound = map(self._attack.get, ("step_size", "steps", "epsilon"))
        if not is_number(size) or not is_number(steps) or not is_number(bound) or bound <= 0:
            return 1
        return round(size * steps / bound, 9)

    def samples_at(self, strength: Hashable) -> int | None:
        """The samples that the spec says a cell owes: `samples`, or a bucket's coverage."""
        key = self.strengths.get(strength) if self.kind == "axis" else "samples"
        return typed(self.written, key, int) if isinstance(key, str) else None

    def key_of(self, strength: object) -> Hashable | None:
        """The key of a strength, if the spec declares it or leaves the strengths open."""
        if isinstance(strength, str) and strength in self.strengths:
            return strength
        key = strength_key(strength, self.unit)
        return key if key in self.strengths or not self.strengths else None

    def feeds(self, curve: str) -> bool:
        """Whether its results can be drawn as one of the chapter's curves."""
        if self.kind != "shift":
            return self.kind == "attack" and self.is_enabled and curve == EPSILON_CURVE
        name = self.name.lower()
        if curve == "acc-vs-SNR":
            return "snr" in name or self.unit.lower() == "db"
        if curve == "acc-vs-mask":
            return (
                bool(self.written.keys() & {"bands", "mask"}) or "mask" in name or "notch" in name
            )
        return curve == "acc-vs-severity"


def _is_readable(strength: object) -> bool:
    return strength is not INVALID and not (isinstance(strength, list) and INVALID in strength)


def shifts_in(robustness: Mapping[str, Any]) -> Iterator[Shift]:
    """Each shift that can be read, in the order of the chapter, even disabled attacks."""
    for index, test in enumerate(items_of(robustness, "shift_tests")):
        if isinstance(test, dict):
            name = typed(test, "name", str) or ""
            unit = test.get("unit", "ms" if "ms" in test else "")
            unit = "" if unit is INVALID else str(unit)
            yield Shift(name, "shift", ("shift_tests", index), test, strengths_of(test), unit)
    natural = typed(robustness, NATURAL, dict)
    axes = set()
    for index, axis in enumerate(items_of(natural, "axes")):
        if isinstance(axis, str) and axis not in axes:
            axes.add(axis)
            buckets = typed(typed(natural, "coverage", dict), axis, dict) or {}
            yield Shift(axis, "axis", (NATURAL, "axes", index), buckets, list(buckets))
    attacks = robustness.get(ADVERSARIAL)
    for index, attack in enumerate(attacks if isinstance(attacks, list) else [attacks]):
        if isinstance(attack, dict):
            path = (ADVERSARIAL, index) if isinstance(attacks, list) else (ADVERSARIAL,)
            bound = [attack["epsilon"]] if "epsilon" in attack else []
            yield Shift(typed(attack, "name", str) or ADVERSARIAL, "attack", path, attack, bound)
