"""Keys and values that fit at the cursor.

Half-typed text seldom parses, so a marker takes the place of the word at the cursor, and the
loader says where the marker ends up.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lsprotocol import types

from benchlint.api.buffers import Buffer
from benchlint.core.source import KeyPath, Source
from benchlint.core.values import value_at
from benchlint.lint.reading import read
from benchlint.lsp.hover import describe_key
from benchlint.lsp.positions import Positions
from benchlint.spec.models import ROOT_KEYS, Spec
from benchlint.spec.shape import Key, block_at, from_root_key, is_free, key_at, keys_of

_MARKER = "benchlint_cursor"
_WORD = re.compile(r"(?:[\w%][\w%-]*)?")
# What may close the brackets and quotes that are still open at the cursor.
_CLOSERS = ("", "]", "}", '"', '"]', '"}', "]}", "}]")
_STARTS_A_LINE = re.compile(r"\s*(?:- +)*")


def completions(
    buffer: Buffer, positions: Positions, position: types.Position
) -> list[types.CompletionItem]:
    source, offset = buffer.source, positions.offset(position)
    line = source.line_around(offset)
    words = _WORD.finditer(source.text, *line)
    start, end = next((w.span() for w in words if w.start() <= offset <= w.end()), (offset, offset))
    has_colon = bool(re.match(r"[\"']?\s*:", source.text[end : line.end]))
    is_quoted = source.text.endswith(('"', "'"), 0, start)
    # A document that is all in braces may be JSON, whose words need quotes.
    needs_quotes = not is_quoted and source.text.lstrip().startswith("{")
    gap = " " if source.text.endswith(":", 0, start) else ""
    span = positions.range(start, end)
    for path, is_key, siblings in _places(source, start, end, has_colon):
        if is_key:
            keys = _keys_for(path, source.text[start:offset], buffer.report.unrelated)
            offers = {key.name: describe_key(key) for key in keys if key.name not in siblings}
        else:
            taken = siblings if isinstance(siblings, list) else ()
            offers = {word: "" for word in _words_for(path) if word not in taken}
        colon = ": " if is_key and not has_colon and not is_quoted else ""
        if offers:
            return [
                _item(index, label, about, span, gap + _written(label, needs_quotes) + colon)
                for index, (label, about) in enumerate(offers.items())
            ]
    return []


def _written(label: str, needs_quotes: bool) -> str:
    return f'"{label}"' if needs_quotes and label not in ("true", "false") else label


def _item(index: int, label: str, about: str, span: types.Range, text: str) -> types.CompletionItem:
    return types.CompletionItem(
        label,
        kind=types.CompletionItemKind.Property if about else types.CompletionItemKind.Value,
        documentation=types.MarkupContent(types.MarkupKind.Markdown, about) if about else None,
        sort_text=f"{index:03}",
        text_edit=types.TextEdit(span, text),
    )


def _places(
    source: Source, start: int, end: int, has_colon: bool
) -> Iterator[tuple[KeyPath, bool, Any]]:
    """Yield the marker's path, whether it is a key, and its container, in each text that parses."""
    before, after = source.text[:start], source.text[end:]
    line_start = source.line_around(start).start
    may_be_key = not has_colon and _STARTS_A_LINE.fullmatch(before, line_start)
    for rest in after, *_CLOSERS:
        for marker in [f"{_MARKER}: ", _MARKER] if may_be_key else [_MARKER]:
            for document in read(replace(source, text=before + marker + rest)).documents:
                for path, is_key, *_ in document.walk((), document.data):
                    container = value_at(document.data, path[:-1])
                    if (path[-1] if is_key else container[path[-1]]) == _MARKER:
                        yield path, is_key, container


def _keys_for(path: KeyPath, typed: str, is_unrelated: bool) -> list[Key]:
    """The keys that may stand at the end of a path."""
    parent = from_root_key(path[:-1])
    if (parent and parent[0] in ROOT_KEYS) or not (parent or is_unrelated):
        block = block_at(parent)
        return list(keys_of(block).values()) if block else []
    # The mapping is the author's own. A block may start in it, but seldom does below the top.
    roots = [keys_of(Spec)[name] for name in ROOT_KEYS]
    if parent and (is_free(parent) or not typed):
        return []
    return [key for key in roots if not parent or key.name.startswith(typed)]


def _words_for(path: KeyPath) -> list[str]:
    key = key_at(from_root_key(path))
    if not key:
        return []
    return ["true", "false"] if key.is_flag else key.words
