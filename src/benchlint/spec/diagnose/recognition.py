"""Whether a file in which no block was found was meant to be a spec."""

from collections.abc import Sequence
from itertools import chain
from typing import BinaryIO

from benchlint.core.findings import Problem
from benchlint.core.limits import MAX_FILE_BYTES
from benchlint.core.patterns import regex
from benchlint.core.phrases import describe, listing
from benchlint.core.source import Edit, KeyPath, Source, Span, format_path
from benchlint.core.spelling import did_you_mean
from benchlint.document.tree import Document
from benchlint.spec.hosts import near_root
from benchlint.spec.models import ROOT_KEYS
from benchlint.spec.shape import is_free, keys_below

_ROOTS = "|".join(ROOT_KEYS)
_SPACE = r"[^\S\r\n]"
# The start of a line, with its indentation and the dashes of any lists.
_LEAD = rf"(?<![^\r\n])(?:[\ufeff\u200b]|{_SPACE}|-+(?={_SPACE}))*+"
# What comes before a key on a line such as `tasks: [{id: a, robustness: {`.
_IN_BRACKETS = rf"(?:[\w-]++:{_SPACE}*+)?(?=[\[{{])[^\r\n#]*?[{{,]{_SPACE}*+"
_ROOT_LINE = regex(rf"{_LEAD}(?:{_IN_BRACKETS})?[\"'“]?(?:{_ROOTS})[\"'”]?{_SPACE}*+[:：]")
_ROOT_IN_JSON = regex(rf'[{{,]\s*+"(?:{_ROOTS})"\s*+:')
_BLOCK_KEY = regex(rf"{_LEAD}(\w{{8,12}}):{_SPACE}*+(?![^#{{\r\n])")
_TIGHT_ROOT = regex(rf"(?:{_ROOTS}):(?=\{{)")
# How much of one piece of a large file is read again with the next.
_OVERLAP = 100
_WHAT_A_SPEC_IS = "a spec has a `robustness` block, at the top level or in a task"


def mentions_our_keys(text: str) -> bool:
    """Whether the text has a root key or, for a misspelt one, any key of its block."""
    below = (name for root in ROOT_KEYS for name in keys_below(root))
    return any(name in text for name in chain(ROOT_KEYS, below))


def has_root_line(text: str) -> bool:
    """Whether any line, however indented, looks like a root key or a misspelling of one."""
    if _ROOT_LINE.search(text) or _ROOT_IN_JSON.search(text):
        return True
    return any(map(near_root, set(_BLOCK_KEY.findall(text))))


def has_root_line_anywhere(file: BinaryIO) -> bool:
    """`has_root_line` for a file that is too large to hold. The spec may stand after the data."""
    before = b""
    while piece := before + file.read(MAX_FILE_BYTES):
        text = piece.decode(errors="ignore")
        if any(root in text for root in ROOT_KEYS) and has_root_line(text):
            return True
        before = piece[-_OVERLAP:] if len(piece) > len(before) else b""
    return False


def hides_a_spec(source: Source, documents: Sequence[Document], faults: Sequence[Problem]) -> bool:
    """Whether a file that parses, but has no block, may have lost one in being read.

    Text with no spaces after its colons is one long scalar, and a key that is set twice has no
    value at all.
    """
    is_text = any(isinstance(document.data, str) for document in documents)
    has_duplicate = any(fault.rule == "YAML.DUPLICATE_KEY" for fault in faults)
    return (is_text or has_duplicate) and has_root_line(source.text)


def tight_roots(text: str, documents: Sequence[Document]) -> list[Edit]:
    """The spaces that `metrology:{units:"SI"}` lacks, where it was read as a piece of text."""
    roots = list(_TIGHT_ROOT.finditer(text)) if ":{" in text else []
    if not roots:
        return []
    starts = {document.locate(()).value.start for document in documents}
    starts |= {span.start for each in documents for _, is_key, span in each.scalars() if not is_key}
    return [Edit(root.end(), root.end(), " ") for root in roots if root.start() in starts]


def not_a_spec(source: Source, documents: Sequence[Document]) -> Problem:
    """The problem of a file that has no block, with the likeliest reason."""
    document = next((each for each in documents if each.data is not None), None)
    if document is None:
        message = "the file is empty, so nothing was checked"
        return Problem("SPEC.NOT_A_SPEC", message, Span(0, 0), "`benchlint init` writes a spec")
    start = document.locate(()).value.start
    span = Span(start, source.line_around(start).end)
    if not isinstance(document.data, dict | list):
        message = f"the document is {describe(document.data)}, not a mapping"
        help = "put a space after each colon" if has_root_line(source.text) else _WHAT_A_SPEC_IS
        return Problem("SPEC.NOT_A_SPEC", message, span, help)
    message = "the file has no `robustness` block, so nothing was checked"
    for path, is_key, _ in document.scalars():
        if is_key and (advice := _advice_on(path)):
            key = document.locate(path).key or span
            return Problem("SPEC.NOT_A_SPEC", message, key, advice, path)
    help = f"{_WHAT_A_SPEC_IS}; `--skip-unrelated` passes over other files"
    return Problem("SPEC.NOT_A_SPEC", message, span, help)


def _advice_on(key: KeyPath) -> str | None:
    """Help, if a key of a file with no block may have been meant to start one."""
    if key[-1] in ROOT_KEYS and is_free(key[:1]):
        return f"`{format_path(key)}` is below a key that starts with `x-`, which is never checked"
    if key[-1] == "robustness":
        keys = listing(("shift_tests", "adversarial", "thresholds"))
        return f"inside another key, `robustness` counts only if it holds a key such as {keys}"
    if key[-1] == "metrology":
        return f"move `{format_path(key)}` to the top level, or add `robustness` beside it"
    return did_you_mean(str(key[0]), ROOT_KEYS) if len(key) == 1 else None
