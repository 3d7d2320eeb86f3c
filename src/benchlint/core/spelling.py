"""Which known word a user most likely meant."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from benchlint.core.patterns import regex

_SEPARATORS = regex(r"[\s_\-‐-―−.\u200b-\u200d\u2060\ufeff]+|[,;。]\Z")
# Letters of other scripts that are drawn like the ones in the chapter's names.
_LOOK_ALIKES = str.maketrans("∆△𝚫ɛєаеорсхуіѕΑΒΕοАВЕС", "ΔΔΔεεaeopcxyisABEoABEC")
_LONGEST_WORD = 64
# One letter from `acc`, `ece` or `seed`, but real words in this field.
_WORDS_OF_THEIR_OWN = {"auc", "mce", "ace", "speed"}


def without_look_alikes(word: str) -> str:
    return word if word.isascii() else unicodedata.normalize("NFKC", word).translate(_LOOK_ALIKES)


@lru_cache(maxsize=4096)
def skeleton(word: str) -> str:
    """What is left of a word without its case, separators and look-alike letters."""
    return _SEPARATORS.sub("", without_look_alikes(word)).casefold()


def near_misses(word: str, known: Iterable[str], shortest: int = 4) -> list[str]:
    """The closest of the known words that `word` could be a typo of, if there are any.

    A known word below `shortest` letters is too close to other real words, as `p90` is to `p50`.
    """
    if len(word) > _LONGEST_WORD:
        return []
    typed = skeleton(word)
    slips = {
        other: number
        for other in known
        if (number := _slips(typed, skeleton(other), shortest)) is not None
    }
    fewest = min(slips.values()) if slips else None
    return [other for other, number in slips.items() if number == fewest]


def is_plain_typo(typed: str, meant: str) -> bool:
    """Whether a near miss can only be a typo. `drop_rel_min` and `exclude_ci` may be meant."""
    if set(re.findall("[a-z]+", typed.lower())) & _WORDS_OF_THEIR_OWN:
        return False
    typed, meant = skeleton(typed), skeleton(meant)
    if typed[1:] == meant[1:] and typed != meant:
        # Another first letter makes another word: `task` and `mask`.
        return False
    letters = iter(meant)
    return _within(typed, meant, 1) or all(letter in letters for letter in typed)


def likeliest(word: str, known: Iterable[str]) -> str | None:
    """The known word that is most like `word`. This is a looser guess than `near_misses`."""
    from difflib import get_close_matches

    known = list(known)
    guesses = near_misses(word, known) or get_close_matches(word[:_LONGEST_WORD], known, 1, 0.7)
    return guesses[0] if guesses else None


def did_you_mean(word: str, known: Iterable[str]) -> str | None:
    """`likeliest` as a line of help."""
    guess = likeliest(word, known)
    return guess and f"did you mean `{guess}`?"


def _slips(typed: str, meant: str, shortest: int) -> int | None:
    """Letters added, dropped, changed or swapped; None if there are too many to be a typo."""
    allowed = 0 if len(meant) < shortest else 1 if len(meant) < 9 else 2
    if abs(len(typed) - len(meant)) > allowed:
        return None
    if not allowed and typed != meant:
        # Two letters that changed places are a slip even in a short word: `QSP`.
        is_swap = meant.isalpha() and sorted(typed) == sorted(meant) and _within(typed, meant, 1)
        return 1 if is_swap else None
    # Each letter of `meant` that `typed` lacks is one slip, which rules out most words quickly.
    if len(set(meant).difference(typed)) > allowed:
        return None
    return next((most for most in range(allowed + 1) if _within(typed, meant, most)), None)


@lru_cache(maxsize=16384)
def _within(left: str, right: str, slips: int) -> bool:
    """Whether that many slips, or fewer, turn one word into the other."""
    if left == right or slips == 0 or abs(len(left) - len(right)) > slips:
        return left == right
    while left and right and left[0] == right[0]:
        left, right = left[1:], right[1:]
    rests = [(left[1:], right), (left, right[1:]), (left[1:], right[1:])]
    if left[:2] == right[:2][::-1]:
        rests.append((left[2:], right[2:]))
    return any(_within(*rest, slips - 1) for rest in rests)
