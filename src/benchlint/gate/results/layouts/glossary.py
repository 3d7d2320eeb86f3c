"""What each heading means, under the spec's score and the options `--column` and `--headings`."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import listing, show
from benchlint.core.spelling import did_you_mean, skeleton
from benchlint.core.values import grouped
from benchlint.gate.evidence import SIZE
from benchlint.gate.results.layouts.direction import refuse_wrong_direction
from benchlint.gate.results.layouts.naming import Names
from benchlint.gate.results.layouts.patterns import Pattern
from benchlint.gate.results.options import ReadingOptions
from benchlint.gate.results.tables.numbers import is_number_text, without_per_cent
from benchlint.spec.protocol import Protocol
from benchlint.spec.scores import ACC_ROBUST, ACCURACY, BRIER, ECE

SCORE = "score"
# The columns that say what a row is about.
KEYS = ("model", "shift", "severity", "split", "seed", "attack", "metric")
METRICS = (SCORE, ECE.name, BRIER.name, SIZE)
LABELS = ("label", "prediction")
_PER_SAMPLE = ("sample_id", *LABELS, "correct", "weight", "confidence", "probabilities")
_COLUMNS = (*KEYS, "value", *METRICS, *_PER_SAMPLE)
_OTHER_NAMES = {
    "run": "seed",
    "brier_score": BRIER.name,
    "true_label": "label",
    "pred_label": "prediction",
    "pred": "prediction",
    "probs": "probabilities",
    "is_correct": "correct",
    **dict.fromkeys(("n_samples", "num_samples", "samples", "sample_size", "num_examples"), SIZE),
}
_OTHER_SCORE_NAMES = {ACCURACY.name: ("acc", *ACC_ROBUST.spellings), "error": ("err", "error_rate")}


class Glossary:
    def __init__(self, protocol: Protocol, options: ReadingOptions) -> None:
        self.names = Names(protocol, options.clean)
        self.score = score = protocol.score
        # Our name for the column that gives each sample's bucket of a natural axis → that axis.
        self.axes = {f"bucket of {axis.name}": axis.name for axis in self.names.axes}
        self._ours = {skeleton(axis): ours for ours, axis in self.axes.items()}
        self._ours |= {skeleton(name): ours for name, ours in _OTHER_NAMES.items()}
        self._ours |= {skeleton(name): name for name in _COLUMNS}
        score_names = score.name, *_OTHER_SCORE_NAMES.get(score.name, ())
        self._ours |= dict.fromkeys(map(skeleton, score_names), SCORE)
        # Our name → the headings that `--column` gives for it.
        self.given: dict[str, list[str]] = {}
        for mapping in options.column:
            name, heading = split_option("--column", "OURS=THEIRS", mapping)
            ours = self.our_name("--column", name, _COLUMNS)
            self.given.setdefault(ours, []).append(heading)
            if ours in (SCORE, "value", "correct"):
                refuse_wrong_direction(ACCURACY if ours == "correct" else score, heading, heading)
        self.patterns = [self.pattern("--headings", text) for text in options.headings]
        for pattern in self.patterns:
            refuse_wrong_direction(score, pattern.literal, pattern.text)
        self.meanings = cache(self._meanings)
        self._seen: dict[str, str] = {}

    def pattern(self, option: str, text: str) -> Pattern:
        return Pattern(option, text, KEYS, self.names.can_be_shift)

    def our_name(self, option: str, written: str, allowed: Sequence[str]) -> str:
        """Return the column that the left side of an option names."""
        ours = self._ours.get(skeleton(written), "")
        if ours in allowed or ours in self.axes:
            return ours
        if skeleton(written) == ACCURACY.name and SCORE in allowed:
            raise BenchlintError(
                f"`{option}` names `accuracy`, but the spec's score is {show(self.score.name)}",
                f"write `{option} score=HEADING`",
            )
        help = did_you_mean(written, allowed) or f"OURS is {listing(allowed)}"
        raise BenchlintError(f"`{option}` cannot give the column {show(written)}", help)

    def _meanings(self, heading: str) -> set[str]:
        """Return our names for a heading or a metric. `--column` may give it several."""
        if not heading or len(heading) > 1000:
            return set()
        given = {ours for ours, theirs in self.given.items() if _position(heading, theirs) >= 0}
        own = self._ours.get(skeleton(without_per_cent(heading)))
        return given or ({own} if own else set())

    def metric_named(self, written: str) -> str | None:
        """Return which of `METRICS` a text in the column `metric` stands for."""
        return next((each for each in METRICS if each in self.meanings(written)), None)

    def count_known(self, cells: Sequence[str]) -> int:
        """Count the cells of a row that would mean something as headings."""
        ours = {name for cell in cells for name in self.meanings(cell)}
        return len(ours) + sum(
            bool(self.names.cell_in(without_per_cent(cell)))
            or any(each.literal.strip() and each.match(cell) for each in self.patterns)
            for cell in filter(_is_name, cells)
            if not self.meanings(cell)
        )

    def is_row_of_results(self, cells: Sequence[str]) -> bool:
        """Whether a row has both a number and the name of a cell."""
        has_number = any(map(is_number_text, cells))
        return has_number and any(map(self.names.cell_in, filter(_is_name, cells)))

    def columns_of(self, file: str, headings: Sequence[str]) -> dict[str, list[int]]:
        """Return the columns of each of our names. Only a `model` or a `seed` has several."""
        self.record_seen(filter(None, headings))
        meanings = enumerate(map(self.meanings, headings))
        candidates = grouped((ours, at) for at, names in meanings for ours in sorted(names))
        return {ours: self._chosen(file, headings, ours, each) for ours, each in candidates.items()}

    def _chosen(
        self, file: str, headings: Sequence[str], ours: str, candidates: list[int]
    ) -> list[int]:
        theirs = self.given.get(ours, [])
        given = [at for at in candidates if _position(headings[at], theirs) >= 0]
        if ours == "seed" or (ours == "model" and given):
            return sorted(given or candidates, key=lambda at: _position(headings[at], theirs))
        exactly = [at for at in given if headings[at] in theirs]
        # `n` wins over its other names, and the score's own name wins over `score`.
        sizes = [at for at in candidates if skeleton(headings[at]) == SIZE]
        specific = [at for at in candidates if skeleton(headings[at]) != SCORE]
        chosen = exactly or given or sizes or specific or candidates
        if len(chosen) > 1:
            both = listing((headings[at] for at in chosen[:2]), "and")
            name = self.score.name if ours == SCORE else ours
            message = f"{file}: the columns {both} both stand for {show(name)}"
            raise BenchlintError(message, f"keep one, or choose it with `--column {ours}=HEADING`")
        return chosen

    def record_seen(self, names: Iterable[str]) -> None:
        """Record headings or metrics of the results, any of which `--column` may name."""
        self._seen |= {skeleton(name): name for name in names}

    def refuse_unused(self) -> None:
        """Refuse a `--column` that names nothing, since some other column would be gated."""
        seen = self._seen.values()
        for heading in (each for theirs in self.given.values() for each in theirs):
            if not any(_position(each, [heading]) == 0 for each in seen):
                raise no_such_column("--column", heading, seen)


def split_option(option: str, form: str, text: str) -> tuple[str, str]:
    """Return the two sides of `A=B`."""
    left, sign, right = (part.strip() for part in text.partition("="))
    if not (left and sign):
        message = f"`{option}` takes {form}, but it is {show(text)}"
        raise BenchlintError(message, "put `=` between the two")
    return left, right


def no_such_column(option: str, heading: str, seen: Collection[str]) -> BenchlintError:
    """Return the refusal of an option that names none of the headings that were `seen`."""
    help = did_you_mean(heading, seen) or f"they have {listing(seen, 'and')}"
    return BenchlintError(f"no file has the column {show(heading)} that `{option}` names", help)


def _position(heading: str, among: Sequence[str]) -> int:
    """Return the index of a heading among others, whatever its case and separators, or -1."""
    spellings = skeleton(heading), skeleton(without_per_cent(heading))
    return next((at for at, other in enumerate(among) if skeleton(other) in spellings), -1)


def _is_name(cell: str) -> bool:
    return 0 < len(cell) < 200 and not is_number_text(cell)
