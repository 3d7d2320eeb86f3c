"""Per cent or fraction: decided for each metric in each file, once all the files are known."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import plain, show
from benchlint.gate.arrays import Flags
from benchlint.gate.evidence import Scale
from benchlint.gate.results.tables.account import Account
from benchlint.gate.results.tables.stored import Form, Numbers
from benchlint.gate.results.tables.words import Words, rows_alike
from benchlint.gate.results.values.quantities import (
    CONFIDENCE,
    SLACK,
    Measure,
    without_float32_error,
)
from benchlint.spec.scores import ECE

# So many different values of at most 1 are not a model that scores under 1% again and again.
_ENOUGH_FRACTIONS = 10
# A rate of more than 1,000% is not believable.
_HIGHEST_RATE = 10
_HELP = "say which with `--scale percent` or `--scale fraction`, or write `%` after each per cent"


class Written:
    """One metric's values in one file. `Scales.settle` turns them into fractions in place."""

    def __init__(
        self,
        account: Account,
        measure: Measure,
        numbers: Numbers,
        counted: Flags,
        gated: Flags,
        models: Words | None = None,
        is_per_sample: bool = False,
    ) -> None:
        """Only the rows that are `counted` show the scale. Not all of them need be `gated`."""
        self.account, self.measure, self.is_per_sample = account, measure, is_per_sample
        self.values = values = numbers.values
        self._models = models or Words.constant("", len(values))
        self._has_sign = numbers.forms == Form.PER_CENT
        bare = counted & ~self._has_sign
        ceiling = 1 + (SLACK if is_per_sample else 1e-12)
        self._is_low, self._is_high = (
            bare & (values > 0) & (values <= ceiling),
            bare & (values > ceiling),
        )
        self.has_signs = bool((counted & self._has_sign).any())
        self.has_low, self.has_high = bool(self._is_low.any()), bool(self._is_high.any())
        self.has_gated_high = bool((self._is_high & gated).any())
        self.has_zero = bool((bare & (values == 0)).any())

    @property
    def looks_per_cent(self) -> bool:
        return self.has_signs or self.has_high

    @property
    def could_all_be_rates(self) -> bool:
        return bool(self.values[self._is_high].max(initial=0) <= _HIGHEST_RATE)

    @property
    def is_mostly_low(self) -> bool:
        return bool(self._is_low.sum() > self._is_high.sum())

    @cached_property
    def low_values(self) -> dict[str, set[float]]:
        """A model → some of its different values of at most 1, enough to count."""
        values, models = self.values[self._is_low], self._models.taking(self._is_low)
        return {
            models.at(rows[0]).casefold(): set(np.unique(values[rows])[:_ENOUGH_FRACTIONS].tolist())
            for rows in rows_alike([models])
        }

    @property
    def models(self) -> set[str]:
        return set(
            map(
                str.casefold,
                self._models.taking(self._is_low | self._is_high | self._has_sign).distinct,
            )
        )

    def example(self, is_high: bool) -> str:
        return plain(float(self.values[(self._is_high if is_high else self._is_low).argmax()]))

    def divide(self, low: bool, high: bool) -> None:
        """Divide by 100 what has a `%`, and the bare values up to 1 or above 1 as told."""
        values = self.values
        if self.measure.name != CONFIDENCE.name:
            values[:] = without_float32_error(values)
        if (is_per_cent := self._has_sign | (self._is_low & low) | (self._is_high & high)).any():
            values[is_per_cent] = without_float32_error(values[is_per_cent] / 100)
        if not self.measure.has_no_ceiling:
            np.minimum(values, 1, out=values)


class Scales:
    def __init__(self, option: str | None) -> None:
        self._option = option
        self._written: list[Written] = []

    def add(self, written: Written) -> None:
        self._written.append(written)

    def settle(self) -> list[Scale]:
        by_metric: dict[str, list[Written]] = {}
        for each in self._written:
            by_metric.setdefault(each.measure.name, []).append(each)
        doubts: dict[Written, str | None] = {}
        for files in by_metric.values():
            doubts |= zip(files, map(_Doubts(files).about, files), strict=True)
        for each, doubt in doubts.items():
            if doubt and not self._option:
                name = show(each.measure.name)
                message = (
                    f"{each.account.name}: {name} could be per cent or fractions, since {doubt}"
                )
                raise BenchlintError(message, _HELP)
        # An option that was given to settle the score says nothing of an ECE beside it.
        is_for_score = any(
            doubt and each.measure.name != ECE.name for each, doubt in doubts.items()
        )
        scales = []
        for each, doubt in doubts.items():
            is_aside = each.measure.name == CONFIDENCE.name or (
                each.measure.name == ECE.name and is_for_score
            )
            sign = _settled(each, self._option if doubt or not is_aside else None)
            scale = f"per cent (by {sign})" if sign else "a fraction"
            each.account.choices.append(f"{plain(each.measure.name)} as {scale}")
            scales.append(Scale(each.account.name, each.measure.name, sign))
        return scales


class _Doubts:
    """Which of one metric's files could be in either scale."""

    def __init__(self, files: Sequence[Written]) -> None:
        self._files = files
        self._per_cent = [each for each in files if each.looks_per_cent and not _is_rates(each)]
        self._low = next((each for each in files if each.has_low and not each.has_signs), None)

    def about(self, written: Written) -> str | None:
        """Why a file's values could be either, if they could."""
        if written.has_signs:
            is_unsure = written.has_low or (written.has_high and written.measure.has_no_ceiling)
            return "only some of them have a `%`" if is_unsure else None
        if written.has_high:
            return self._above_one(written)
        if not written.has_low or not self._per_cent or _models_with_fractions([written]):
            return None
        if written.models & self._models_in_fractions:
            return None
        return f"all are at most 1, while {self._per_cent[0].account.name} gives it in per cent"

    @cached_property
    def _models_in_fractions(self) -> set[str]:
        """A model's fractions may be spread over small files, if none of its files is per cent."""
        results = (each for each in self._per_cent if each.account.role == "results")
        others = (each for each in self._files if not each.looks_per_cent)
        return _models_with_fractions(others).difference(*(each.models for each in results))

    def _above_one(self, written: Written) -> str | None:
        """Reading a value as per cent makes it smaller, which flatters it if lower is better."""
        measure, high = written.measure, written.example(is_high=True)
        if not measure.higher_is_better and not written.has_gated_high and written.has_low:
            return f"only rows that are not gated have values above 1, such as {high}"
        if not measure.has_no_ceiling or _is_rates(written):
            return None
        if written.has_low or (written.has_zero and written.could_all_be_rates):
            low = written.example(is_high=False) if written.has_low else "0"
            return f"it can pass 1, and has values on both sides of 1, such as {low} and {high}"
        if self._low and written.could_all_be_rates:
            return f"it can pass 1, and is {high} here but at most 1 in {self._low.account.name}"
        if not measure.is_known:
            return f"it has the value {high}, and the spec gives it no `range`"
        return None


def _is_rates(written: Written) -> bool:
    """Many samples' error rates are fractions, even if a few of them pass 1."""
    is_open = written.measure.has_no_ceiling and written.is_per_sample and not written.has_signs
    return is_open and written.is_mostly_low and bool(_models_with_fractions([written]))


def _models_with_fractions(files: Iterable[Written]) -> set[str]:
    """The models with so many different values of at most 1 that these must be fractions."""
    found: dict[str, set[float]] = {}
    for each in files:
        for model, values in each.low_values.items():
            found.setdefault(model, set()).update(values)
    return {model for model, values in found.items() if len(values) >= _ENOUGH_FRACTIONS}


def _settled(written: Written, option: str | None) -> str | None:
    """Turn the values into fractions. Returns what showed that they were per cent, if they were."""
    sign = "a `%`" if written.has_signs else None
    if written.has_high and not sign and not _is_rates(written):
        sign = f"`{written.example(is_high=True)}` in it"
    if option == "percent":
        sign = sign or "`--scale`"
    elif option == "fraction" and written.has_signs:
        written.divide(low=False, high=not written.measure.has_no_ceiling)
        return sign
    elif option == "fraction" and (written.measure.has_no_ceiling or not written.has_gated_high):
        sign = None
    elif option == "fraction" and written.has_low:
        raise BenchlintError(
            f"{written.account.name}: {show(written.measure.name)} is "
            f"{written.example(is_high=True)} in one row, which is not a fraction",
            "correct that row; if the whole file is in per cent, put `%` in the heading",
        )
    written.divide(low=bool(sign), high=bool(sign))
    return sign
