"""Functions for wording a rule's message and help."""

from typing import Any

from benchlint.core.phrases import listing, name_of, show
from benchlint.core.spelling import did_you_mean, near_misses
from benchlint.core.values import MISSING
from benchlint.expr.functions import ANY, LIST, TEXT, Function
from benchlint.expr.runtime import Scope
from benchlint.rules.functions.words import VOCABULARY
from benchlint.spec.vocabulary import meant

_MOST_GUESSED_FROM = 200


class Phrase(str):
    """Our own words, which a message does not cut short as it does a user's value."""


def _suggest(word: str, known: list[Any]) -> Phrase:
    known = [other for other in known[:_MOST_GUESSED_FROM] if isinstance(other, str)]
    if "|" in word:
        return Phrase(f"choose one of {listing(known)}")
    return Phrase(did_you_mean(word, known) or f"choose from {listing(known, 'and')}")


def _guess(word: str, kind: str) -> Any:
    """Return help for a typo, and nothing for another word, such as `mean` beside `median`."""
    if "|" in word:
        return Phrase("keep one of these; the chapter's template lists them all with `|` between")
    return Phrase(f"did you mean `{known}`?") if (known := meant(word, kind)) else MISSING


def _did_you_mean(word: object, known: list[Any]) -> Any:
    words = (other for other in known if type(other) is str)
    guesses = near_misses(word, words) if type(word) is str else []
    return Phrase(f"did you mean {show(guesses[0])}?") if guesses else MISSING


def _why(scope: Scope) -> Any:
    return Phrase(scope.blame.sentence) if scope.blame else MISSING


def _absent(scope: Scope) -> Any:
    keys = scope.blame and scope.blame.absent
    return Phrase(listing(keys, "and")) if keys else MISSING


MESSAGE_FUNCTIONS = {
    "why": Function(_why, (), scoped=True),
    "absent": Function(_absent, (), scoped=True),
    "here": Function(lambda scope: Phrase(name_of(scope.path)), (), scoped=True),
    "shown": Function(lambda value: Phrase(show(value)), (ANY,)),
    "any_of": Function(lambda items: Phrase(listing(items)), (LIST,)),
    "all_of": Function(lambda items: Phrase(listing(items, "and")), (LIST,)),
    "did_you_mean": Function(_did_you_mean, (ANY, LIST)),
    "guess": Function(_guess, (TEXT, VOCABULARY)),
    "suggest": Function(_suggest, (TEXT, LIST)),
}
