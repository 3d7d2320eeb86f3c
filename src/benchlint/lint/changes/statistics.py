"""Statistics that got weaker."""

from collections.abc import Iterator

from benchlint.core.values import INVALID, value_at
from benchlint.lint.changes.change import Change
from benchlint.spec.protocol import Protocol

_SIGNIFICANCE = "reporting", "significance"
_STRENGTH = {"none": 0, "BH": 1, "Holm-Bonferroni": 2}


def statistics_changes(old: Protocol, new: Protocol) -> Iterator[Change]:
    is_laxer = _STRENGTH.get(new.correction, 0) < _STRENGTH.get(old.correction, 0)
    for path, before, now, is_weaker in (
        ((*_SIGNIFICANCE, "B"), old.resamples, new.resamples, new.resamples < old.resamples),
        (("reporting", "ece_bins"), old.bins, new.bins, new.bins < old.bins),
        ((*_SIGNIFICANCE, "alpha"), old.alpha, new.alpha, new.alpha > old.alpha > 0),
        ((*_SIGNIFICANCE, "correction"), old.correction, new.correction, is_laxer),
    ):
        # In place of a value that cannot be read, the protocol has the default.
        if is_weaker and value_at(old.robustness, path) is not INVALID:
            yield Change.of_value("CHANGE.STATISTICS", path, before, now)
