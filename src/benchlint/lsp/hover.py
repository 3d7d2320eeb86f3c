"""What a key means, and why a rule exists."""

import re
from collections.abc import Iterator

from lsprotocol import types

from benchlint.api.buffers import Buffer
from benchlint.core.phrases import listing
from benchlint.lint.reading import read
from benchlint.lsp.positions import Positions
from benchlint.reporters.markup import escaped
from benchlint.spec.shape import Key, from_root_key, key_at

_ID = re.compile(r"[\w.]+")


def describe_key(key: Key) -> str:
    origin = "Added by benchlint." if key.is_ours else "Defined by the chapter."
    known = f" Known values: {listing(key.words, 'and')}." if key.words else ""
    return f"{key.description}{known} {origin}"


def hover(buffer: Buffer, positions: Positions, position: types.Position) -> types.Hover | None:
    if buffer.report.unrelated:
        return None
    offset = positions.offset(position)
    parts = [f"**{escaped(key.name)}**: {describe_key(key)}" for key in _keys_at(buffer, offset)]
    for id in dict.fromkeys(_rules_at(buffer, offset)):
        rule = buffer.ruleset.rules[id]
        heading = f"**{escaped(id)}** ({buffer.ruleset.level(id)}): {escaped(rule.summary)}"
        parts.append(f"{heading}\n\n{escaped(rule.reason or '')}")
    text = types.MarkupContent(types.MarkupKind.Markdown, "\n\n---\n\n".join(parts))
    return types.Hover(text) if parts else None


def _keys_at(buffer: Buffer, offset: int) -> Iterator[Key]:
    """Yield the key at an offset, if it is one of ours."""
    roots = {root for block in buffer.report.blocks for root in (block.path, block.metrology_path)}
    for document in read(buffer.source).documents:
        for path, is_key, start, end in document.walk((), document.data):
            if is_key and start <= offset <= end:
                is_in_block = any(path[: len(root)] == root for root in roots)
                if key := key_at(from_root_key(path) if is_in_block else path):
                    yield key
                return


def _rules_at(buffer: Buffer, offset: int) -> Iterator[str]:
    """The ids of the findings at an offset, and any id that is written there, as in a waiver."""
    source = buffer.source
    place = source.position(offset)
    for finding in buffer.report.findings:
        if (finding.line, finding.column) <= place <= (finding.end_line, finding.end_column):
            yield finding.rule
    for word in _ID.finditer(source.text, *source.line_span(place[0])):
        if word.start() <= offset <= word.end() and word[0] in buffer.ruleset.rules:
            yield word[0]
