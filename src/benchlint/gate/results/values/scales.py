"""Per cent or fraction: decided for each metric in each file, once all the files are known."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import plain, show
from benchlint.core.values import grouped
from benchlint.gate.arrays import Flags
from benchlint.gate.evidence import Scale
from benchlint.gate.results.tables.log import ReadingLog
from benchlint.gate.results.tables.numbers import Form, Numbers, without_float32_error
from benchlint.gate.results.tables.words import Words, rows_alike
from benchlint.gate.results.values.kinds import CONFIDENCE, TOLERANCE, ValueKind
from benchlint.spec.scores import ECE

# This many different values of at most 1 must be fractions, and not scores below 1%.
_ENOUGH_FRACTIONS = 10
# A rate of more than 1,000% is not believable.
_HIGHEST_RATE = 10
_HELP = "say which with `--scale percent` or `--scale fraction`, or write `%` after each per cent"


class Unscaled:
    """One metric's values in one file. With no `%`, those up to 1 are low, and others high."""

    def __init__(
        self,
        log: ReadingLog,
        kind: ValueKind,
        numbers: Numbers,
        counted: Flags,
        gated: Flags,
        models: Words | None = None,
        is_per_sample: bool = False,
    ) -> None:
        """Look for signs of the scale in the `counted` rows, which may include ungated ones."""
        self.log, self.kind, self._is_per_sample = log, kind, is_per_sample
        self._values = values = numbers.values
        self._models = models or Words.constant("", len(values))
        self._has_sign = numbers.forms == Form.PER_CENT
        bare, ceiling = counted & ~self._has_sign, 1 + (TOLERANCE if is_per_sample else 1e-12)
        self._is_low = bare & (values > 0) & (values <= ceiling)
        self._is_high = bare & (values > ceiling)
        # The first of each kind as a message shows it, or None if there is none.
        self.low, self.high = (
            plain(float(values[rows.argmax()])) if rows.any() else None
            for rows in (self._is_low, self._is_high)
        )
        self.has_signs = bool((counted & self._has_sign).any())
        self.has_gated_high = bool((self._is_high & gated).any())
        self.has_zero = bool((bare & (values == 0)).any())
        self.could_all_be_rates = not (self._is_high & (values > _HIGHEST_RATE)).any()
        self.looks_per_cent = bool(self.has_signs or self.high)

    @cached_property
    def is_rates(self) -> bool:
        """Whether these are many samples' error rates, which are fractions even if a few pass 1."""
        is_open = self.kind.has_no_ceiling and self._is_per_sample and not self.has_signs
        is_mostly_low = is_open and self._is_low.sum() > self._is_high.sum()
        return bool(is_mostly_low and _models_with_fractions([self]))

    @cached_property
    def low_values(self) -> dict[str, set[float]]:
        """A model → some of its different low values, enough to count."""
        values, models = self._values[self._is_low], self._models.taking(self._is_low)
        return {
            models.at(rows[0]).casefold(): set(np.unique(values[rows])[:_ENOUGH_FRACTIONS].tolist())
            for rows in rows_alike(models)
        }

    @property
    def models(self) -> set[str]:
        models = self._models.taking(self._is_low | self._is_high | self._has_sign)
        return set(map(str.casefold, models.distinct))

    def settle(self, option: str | None) -> str | None:
        """Turn the values into fractions in place. Return any sign that they were per cent."""
        sign = "a `%`" if self.has_signs else None
        if self.high and not sign and not self.is_rates:
            sign = f"`{self.high}` in it"
        if option == "percent":
            sign = sign or "`--scale`"
        elif option == "fraction" and self.has_signs:
            self._divide(low=False, high=not self.kind.has_no_ceiling)
            return sign
        elif option == "fraction" and (self.kind.has_no_ceiling or not self.has_gated_high):
            sign = None
        elif option == "fraction" and self.low:
            raise BenchlintError(
                f"{self.log.name}: {show(self.kind.name)} is {self.high} in one row, "
                "which is not a fraction",
                "correct that row; if the whole file is in per cent, put `%` in the heading",
            )
        self._divide(low=bool(sign), high=bool(sign))
        return sign

    def _divide(self, low: bool, high: bool) -> None:
        """Divide by 100 what has a `%`, and the low or the high values as told."""
        values = self._values
        if self.kind.name != CONFIDENCE.name:
            values[:] = without_float32_error(values)
        if (is_per_cent := self._has_sign | (self._is_low & low) | (self._is_high & high)).any():
            values[is_per_cent] = without_float32_error(values[is_per_cent] / 100)
        if not self.kind.has_no_ceiling:
            np.minimum(values, 1, out=values)


def settle_scales(unscaled: Sequence[Unscaled], option: str | None) -> Iterator[Scale]:
    """Turn all values into fractions. `option` is `--scale`, without which a doubt is refused."""
    by_metric = grouped((each.kind.name, each) for each in unscaled)
    doubts = {each: doubt for files in by_metric.values() for each, doubt in _doubts(files)}
    for each, doubt in doubts.items():
        if doubt and not option:
            file, name = each.log.name, show(each.kind.name)
            message = f"{file}: {name} could be per cent or fractions, since {doubt}"
            raise BenchlintError(message, _HELP)
    # If `--scale` was needed for the score, it is not applied to an ECE whose scale is clear.
    is_for_score = any(doubt and each.kind.name != ECE.name for each, doubt in doubts.items())
    aside = {CONFIDENCE.name, ECE.name} if is_for_score else {CONFIDENCE.name}
    for each, doubt in doubts.items():
        name = each.kind.name
        sign = each.settle(option if doubt or name not in aside else None)
        scale = f"per cent (by {sign})" if sign else "a fraction"
        each.log.choices.append(f"{plain(name)} as {scale}")
        yield Scale(each.log.name, name, sign)


def _doubts(files: Sequence[Unscaled]) -> Iterator[tuple[Unscaled, str | None]]:
    """Yield each file of one metric, and why it could be in either scale, if it could."""
    per_cent = [each for each in files if each.looks_per_cent and not each.is_rates]
    first_low = next((each for each in files if each.low and not each.has_signs), None)
    in_fractions = set()
    if per_cent:
        # A model's fractions may be spread over small files, if none of its files is per cent.
        in_fractions = _models_with_fractions(each for each in files if not each.looks_per_cent)
        results = (each for each in per_cent if in_fractions and each.log.role == "results")
        in_fractions = in_fractions.difference(*(each.models for each in results))
    for each in files:
        doubt = None
        if each.has_signs:
            if each.low or (each.high and each.kind.has_no_ceiling):
                doubt = "only some of them have a `%`"
        elif each.high:
            doubt = _doubt_about_high(each, first_low)
        elif (
            each.low
            and per_cent
            and not (_models_with_fractions([each]) or each.models & in_fractions)
        ):
            doubt = f"all are at most 1, while {per_cent[0].log.name} gives it in per cent"
        yield each, doubt


def _doubt_about_high(file: Unscaled, first_low: Unscaled | None) -> str | None:
    """Say why high values may not be per cent. If lower is better, a wrong guess could pass."""
    kind, low, high = file.kind, file.low, file.high
    if not kind.higher_is_better and not file.has_gated_high and low:
        return f"only rows that are not gated have values above 1, such as {high}"
    if not kind.has_no_ceiling or file.is_rates:
        return None
    if low or (file.has_zero and file.could_all_be_rates):
        return f"it can pass 1, and has values on both sides of 1, such as {low or 0} and {high}"
    if first_low and file.could_all_be_rates:
        return f"it can pass 1, and is {high} here but at most 1 in {first_low.log.name}"
    if not kind.is_known:
        return f"it has the value {high}, and the spec gives it no `range`"
    return None


def _models_with_fractions(files: Iterable[Unscaled]) -> set[str]:
    """Return the models with so many different low values that these must be fractions."""
    found = defaultdict[str, set[float]](set)
    for each in files:
        for model, values in each.low_values.items():
            found[model] |= values
    return {model for model, values in found.items() if len(values) >= _ENOUGH_FRACTIONS}
