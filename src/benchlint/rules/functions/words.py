"""Functions for rules about words and their spelling."""

import re
from typing import Any

from benchlint.core.patterns import regex
from benchlint.core.phrases import show
from benchlint.core.source import KeyPath
from benchlint.core.spelling import skeleton, without_look_alikes
from benchlint.core.values import MISSING
from benchlint.expr.functions import (
    ANY,
    BOOLEAN,
    LIST,
    TEXT,
    Complaint,
    Complaints,
    Function,
    Kind,
    check,
)
from benchlint.expr.runtime import Scope
from benchlint.spec.shape import is_free
from benchlint.spec.vocabulary import WORDS, canonical, is_placeholder, meant, respelled

# Searching a longer file again for each of its blocks would cost more than it saves.
_LONGEST_SEARCHED_TEXT = 20_000
_CHINESE = regex("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f]+")
VOCABULARY = Kind(
    "the name of a vocabulary in quotes",
    (str,),
    lambda name: None if name in WORDS else f"there is no vocabulary {show(name)}",
)


def _same_word(word: object, known: list[Any]) -> object:
    """Return the one known word that differs from `word` only in case, separators or script."""
    if type(word) is not str:
        return MISSING
    same = [other for other in known if type(other) is str and skeleton(other) == skeleton(word)]
    return same[0] if len(same) == 1 else MISSING


def _no_chinese(text: str) -> Complaints:
    found = _CHINESE.search(text)
    return [Complaint(f"{show(found[0])} is Chinese")] if found else ()


def _no_look_alikes(word: str) -> Complaints:
    for char in "" if word.isascii() else word:
        if (usual := without_look_alikes(char)) != char:
            return [Complaint(f"`{char}` (U+{ord(char):04X}) only looks like `{usual}`")]
    return ()


def _never_mentions(scope: Scope, value: Any, word: str) -> Complaints:
    # A word that is not in the file's text is in no value, unless an escape or a fold makes it.
    text = scope.source.text
    may_hold = len(text) > _LONGEST_SEARCHED_TEXT or word in text or "\\" in text or " " in word
    steps = _find_word(value, word) if may_hold else None
    return () if steps is None else [Complaint(f"{show(word)} is used here", steps)]


def _find_word(value: Any, word: str) -> KeyPath | None:
    """Return the path to the first key or text that has the word, outside `x-` keys."""
    if type(value) is str:
        return () if word in value and re.search(rf"\b{re.escape(word)}\b", value) else None
    pairs = (
        value.items() if type(value) is dict else enumerate(value) if type(value) is list else ()
    )
    for step, item in pairs:
        found = () if step == word else _find_word(item, word)
        if found is not None and not is_free((step,)):
            return (step, *found)
    return None


WORD_FUNCTIONS = {
    "words": Function(WORDS.__getitem__, (VOCABULARY,), LIST),
    "canonical": Function(canonical, (TEXT,), TEXT),
    "is_known": Function(
        lambda word, kind: canonical(word) in WORDS[kind], (TEXT, VOCABULARY), BOOLEAN
    ),
    "meant": Function(lambda word, kind: meant(word, kind) or MISSING, (TEXT, VOCABULARY)),
    "respelled": Function(lambda word, kind: respelled(word, kind) or MISSING, (TEXT, VOCABULARY)),
    "is_placeholder": Function(is_placeholder, (TEXT,), BOOLEAN),
    "no_chinese": check(_no_chinese, TEXT),
    "no_look_alikes": check(_no_look_alikes, TEXT),
    "without_look_alikes": Function(without_look_alikes, (TEXT,), TEXT),
    "never_mentions": check(_never_mentions, ANY, TEXT, scoped=True),
    "same_word": Function(_same_word, (ANY, LIST)),
}
