"""`--baseline`: one number, or a file that gives each model's clean score."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import listing, show
from benchlint.core.values import exact
from benchlint.gate.evidence import SIZE, Measurement, ModelEvidence, Slot
from benchlint.gate.results.layouts.naming import folded
from benchlint.gate.results.layouts.rows import Rows
from benchlint.gate.results.tables.log import ReadingLog
from benchlint.gate.results.tables.numbers import Form, Numbers, number_in, without_float32_error
from benchlint.gate.results.values.kinds import kind_of
from benchlint.gate.results.values.scales import Unscaled
from benchlint.spec.protocol import CLEAN
from benchlint.spec.scores import ACC_ROBUST, Score

_HELP = "give the score on the clean inputs, or a file of them"


def read_number(
    text: str, score: Score, unscaled: list[Unscaled]
) -> Callable[[], list[ModelEvidence]]:
    """Read a number. Once the scales are settled, call the result for a nameless model."""
    if (number := number_in(text)) is None:
        message = f"`--baseline` is {show(text)}, which is neither a number nor a file"
        raise BenchlintError(message, _HELP)
    kind, form = kind_of(score), Form.PER_CENT if "%" in text else Form.PLAIN
    numbers = Numbers(without_float32_error(np.array([number])), np.array([form], np.uint8))
    if kind.faults_in(numbers).any():
        message = f"`--baseline` must be {kind.wanted}, but it is {show(text)}"
        raise BenchlintError(message, _HELP)
    # Taking a small number for a fraction is the stricter reading, if higher is better.
    is_sure = score.higher_is_better and number <= 1 and form == Form.PLAIN
    if kind.may_be_per_cent and not is_sure:
        log, every = ReadingLog("`--baseline`", "baseline"), np.ones(1, bool)
        unscaled.append(Unscaled(log, kind, numbers, every, every))

    def models() -> list[ModelEvidence]:
        value = score.as_acc_robust(exact(numbers.values.item()))
        return [ModelEvidence(None, {Slot(CLEAN, None): Measurement({ACC_ROBUST.name: value})})]

    return models


def all_clean(rows: Rows) -> Rows:
    """Take a blank shift in a baseline file for the clean one, and refuse any other."""
    shifts = rows.keys["shift"].rewritten(lambda shift: shift or CLEAN)
    rows.table.refuse_any(
        ~shifts.mapped(rows.glossary.names.is_clean),
        lambda row: f"a baseline cannot be under the shift {show(shifts.at(row))}",
        "name this file with the results instead",
    )
    return rows.with_key("shift", shifts)


def assign_to_models(
    source: str,
    given: Sequence[ModelEvidence],
    models: Sequence[ModelEvidence],
    reference: ModelEvidence | None,
) -> None:
    """Give each model its own baseline or, if `given` names no model, the only one."""
    by_name = {each.name and folded(each.name): each.clean for each in given}
    if not by_name:
        help = "give it the headings `model,accuracy`, and a row for each model"
        raise BenchlintError(f"the baseline {source} has no rows", help)
    for model in models:
        if model.name is None and len(by_name) > 1:
            message = f"{source} has several models, but the results name none"
            raise BenchlintError(message, "say whose they are with `--model NAME`")
        name = folded(model.name) if model.name else next(iter(by_name))
        own = by_name.pop(name, {}) or by_name.get(None, {})
        model.given_clean = {slot: _with_size(each, slot, model) for slot, each in own.items()}
    if not any(model.given_clean for model in models):
        theirs, ours = ([str(each.name) for each in some] for some in (given, models))
        raise BenchlintError(
            f"the baseline {source} has none of the models in the results: it has "
            f"{listing(theirs, 'and')}, and they have {listing(ours, 'and')}",
            "spell each model's name as the results do",
        )
    if reference and reference.name:
        reference.given_clean = by_name.get(folded(reference.name), {})


def _with_size(given: Measurement, slot: Slot, model: ModelEvidence) -> Measurement:
    """Add the size of the clean rows that a given score replaces. Their samples are still owed."""
    by_seed = Counter[str | None]()
    for own, each in model.clean.items():
        pairs = (slot.split, own.split), (slot.seed, own.seed)
        if all(None in pair or pair[0] == pair[1] for pair in pairs):
            by_seed[own.seed] += each.size or 0
    if given.size or not (size := max(by_seed.values(), default=0)):
        return given
    return replace(given, values=given.values | {SIZE: Fraction(size)})
