"""Which cell of the spec a row or a heading names."""

import re
import unicodedata
from collections.abc import Hashable
from functools import cache

import numpy as np

from benchlint.core.values import is_number
from benchlint.gate.evidence import Slot
from benchlint.spec.protocol import CLEAN, CLEAN_NAMES, Protocol
from benchlint.spec.scores import metric_named
from benchlint.spec.shifts import Shift
from benchlint.spec.strengths import strength_key

_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9])")
_PAIR = re.compile(r"[\[(]\s*([^,;]+)[,;]([^,;]+)[\])]")
_WORD_GAPS = str.maketrans("_-", "  ")
_BETWEEN_SHIFT_AND_STRENGTH = " _-.:/=@"
_TOTALS = ("total", "totals", "grand total", "sum", "合计", "总计")
_PERFORMANCE = re.compile(r"(?i)qps|throughput|latency.*|p[0-9]{2}[ _.]?latency.*")


def folded(name: str) -> str:
    """Return what is the same for a name in any letter case, and with any form of accent."""
    return unicodedata.normalize("NFKC", name).casefold()


def is_total(written: str) -> bool:
    return written.casefold() in _TOTALS


def is_ungated_metric(written: str) -> bool:
    """Whether this names a metric that the chapter reports and sets no limit on."""
    return bool(metric_named(written) or _PERFORMANCE.fullmatch(written))


def needs_severity(shift: Shift) -> bool:
    """Whether the shift's name alone leaves it open which cell is meant."""
    is_swept = bool(shift.sweep.keys() - shift.strengths.keys() - {0})
    return len(shift.strengths) > 1 or is_swept or (shift.kind == "axis" and not shift.strengths)


class Names:
    """The names that a spec gives to its cells, and the one that `--clean` gives the baseline."""

    def __init__(self, protocol: Protocol, clean: str | None) -> None:
        self.protocol = protocol
        self._clean = None if clean is None else strength_key(clean)
        self._shifts = {folded(name.strip()): shift for name, shift in protocol.shifts.items()}
        # With `_` and `-` as spaces. None where two shifts then have the same name.
        self._loosely: dict[str, Shift | None] = {}
        for name, shift in self._shifts.items():
            loose = name.translate(_WORD_GAPS)
            self._loosely[loose] = None if loose in self._loosely else shift
        self._name_lengths = sorted({len(name.strip()) for name in protocol.shifts})
        self.axes = [shift for shift in protocol.shifts.values() if shift.kind == "axis"]
        # These caches end with the run, so they keep no protocol alive.
        self.slot = cache(self._slot)
        self.cell_in = cache(self._cell_in)
        self._roundings = cache(_roundings)

    def shift(self, written: str) -> Shift | None:
        name = folded(written)
        return self._shifts.get(name) or self._loosely.get(name.translate(_WORD_GAPS))

    def can_be_shift(self, written: str) -> bool:
        """Whether a row could have this as its shift, with or without a severity."""
        return bool(self.shift(written) or self._axes_with(written) or self.is_clean(written))

    def _axes_with(self, bucket: str) -> list[Shift]:
        return [axis for axis in self.axes if axis.strengths and axis.key_of(bucket) is not None]

    def is_disabled(self, written: str) -> bool:
        disabled = (shift.name for shift in self.protocol.declared if not shift.is_enabled)
        return written.casefold() in map(str.casefold, disabled)

    def is_clean(self, written: str) -> bool:
        return written.casefold() in CLEAN_NAMES or self.is_given_as_clean(written)

    def is_given_as_clean(self, written: str) -> bool:
        if self._clean is None:
            return False
        return self._clean in map(strength_key, (written, _DECIMAL_COMMA.sub(".", written)))

    def _slot(self, shift_text: str, severity: str) -> Slot | None:
        """Return the slot of a row with no split or seed. An attack at ε = 0 always has one."""
        shift = self.shift(shift_text)
        if shift and (strength := self._strength(shift, severity)) is not None:
            is_declared = strength in shift.strengths or not self.is_given_as_clean(severity)
            return Slot(shift.name, strength) if is_declared else Slot(CLEAN, None)
        if not shift and (not (shift_text and severity) or shift_text == severity):
            cell = self.cell_in(shift_text or severity)
            if cell and cell[1]:
                return self.slot(*cell)
        is_clean = self.is_clean(shift_text) or (not shift_text and self.is_clean(severity))
        return Slot(CLEAN, None) if is_clean or self.is_given_as_clean(severity) else None

    def _cell_in(self, written: str) -> tuple[str, str] | None:
        """Split `fog 1`, `fog_1`, a bucket or a shift alone into a shift and a severity."""
        if self.shift(written):
            return written, ""
        found = [(axis.name, written) for axis in self._axes_with(written)]
        for length in self._name_lengths:
            if (shift := self.shift(written[:length])) and (rest := written[length:]):
                severities = [rest[1:]] if rest[0] in _BETWEEN_SHIFT_AND_STRENGTH else []
                # `fog1` and `snr-5` have nothing between the two.
                if shift.strengths and re.match(r"-?[0-9]", rest):
                    severities.append(rest)
                for each in filter(None, (text.strip(" ()") for text in severities)):
                    if self._strength(shift, each) is not None or self.is_given_as_clean(each):
                        found.append((shift.name, each))
        if len(found) == 1:
            return found[0]
        return (written, "") if self.is_clean(written) else None

    def _strength(self, shift: Shift, written: str) -> Hashable | None:
        if not shift.strengths:
            return strength_key(written) if written or shift.kind != "axis" else None
        if not written:
            return None if needs_severity(shift) else next(iter(shift.strengths))
        bare = re.sub(rf"(?i)\s*{re.escape(shift.unit)}$", "", written[:1000])
        spellings = written, _PAIR.sub(r"\1-\2", bare), _DECIMAL_COMMA.sub(".", bare)
        keys = [strength_key(spelling, shift.unit) for spelling in spellings]
        for key in written, *keys:
            if key in shift.strengths or key in shift.sweep or (shift.kind, key) == ("attack", 0):
                return key
        return self._roundings(shift).get(keys[-1])


def _roundings(shift: Shift) -> dict[Hashable, Hashable | None]:
    """Map each inexact way to write a strength to that strength, or to None if it could be several.

    8/255 has no exact decimal, so 0.0314 stands for it, while 0.031 is a bound of its own.
    A harness may also have held the strength in single precision.
    """
    strengths: dict[Hashable, Hashable | None] = {}
    for key in shift.curve_strengths:
        if is_number(key) and abs(key) < 1e38:
            single = np.float32(key)
            spellings = {float(single), float(str(single))}
            if float(f"{key:.9g}") != key:
                spellings |= {float(f"{key:.{digits}g}") for digits in range(3, 12)}
            for rounded in set(map(strength_key, spellings)):
                strengths[rounded] = None if rounded in strengths else key
    return strengths
