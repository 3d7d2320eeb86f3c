"""`one_of` and `spelt_like`: keys that stand for an assertion, its wording and its fix."""

from collections.abc import Mapping
from typing import Any

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import describe, show
from benchlint.core.spelling import did_you_mean
from benchlint.spec.vocabulary import WORDS


def expanded(written: Mapping[str, Any]) -> dict[str, Any]:
    """Return a rule with the keys that its shorthand stands for. Its own keys win."""
    if "one_of" in written and "spelt_like" in written:
        raise BenchlintError("a rule cannot have both `one_of` and `spelt_like`")
    if "one_of" in written:
        implied = _one_of(written["one_of"])
    elif "spelt_like" in written:
        implied = _spelt_like(_vocabulary("spelt_like", written["spelt_like"]))
    else:
        return dict(written)
    rule = {**implied, **written}
    if isinstance(rule["fix"], dict):
        rule["fix"] = implied["fix"] | rule["fix"]
    return rule


def _one_of(choices: object) -> dict[str, Any]:
    if isinstance(choices, list) and choices:
        word, words = "value", f"[{', '.join(map(_literal, choices))}]"
        respelling, guess = f"same_word(value, {words})", f"did_you_mean(value, {words})"
    else:
        name = _vocabulary("one_of", choices)
        word, words = "(is_text(value) ? canonical(value) : value)", f"words({name})"
        respelling, guess = f"respelled(value, {name})", f"guess(value, {name})"
    return {
        "assert": f"{word} in {words}",
        "message": f"{{here()}} is {{shown(value)}}, but must be {{any_of({words})}}",
        "help": f"{{{guess}}}",
        "fix": {"value": respelling, "safe": "true"},
    }


def _spelt_like(name: str) -> dict[str, Any]:
    meant = f"meant(value, {name})"
    return {
        "assert": f"not is_text(value) or not exists({meant})",
        "message": "`{value}` is probably misspelt",
        "help": f"did you mean `{{{meant}}}`?",
        "fix": {"value": meant, "safe": f"exists(respelled(value, {name}))"},
    }


def _vocabulary(key: str, name: object) -> str:
    """Return the name of a vocabulary as an expression."""
    if not isinstance(name, str):
        wanted = "a vocabulary or a list of words" if key == "one_of" else "a vocabulary"
        found = "an empty list" if name == [] else describe(name)
        raise BenchlintError(f"`{key}` must be {wanted}, but it is {found}")
    if name not in WORDS:
        help = did_you_mean(name, WORDS) or f"the vocabularies are {', '.join(WORDS)}"
        raise BenchlintError(f"there is no vocabulary {show(name)}", help)
    return _literal(name)


def _literal(word: object) -> str:
    if isinstance(word, bool | int | float) and abs(word) < float("inf"):
        return str(word).lower()
    if isinstance(word, str) and not ("'" in word and '"' in word):
        return f'"{word}"' if "'" in word else f"'{word}'"
    message = f"`one_of` cannot list {describe(word)}"
    raise BenchlintError(message, "list words and numbers, or write an `assert`")
