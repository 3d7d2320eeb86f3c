"""Finds the comments that waive findings: `# benchlint: ignore[ID, ID] reason`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from benchlint.core.patterns import regex
from benchlint.core.source import Source, Span, span_holding
from benchlint.document.tree import Document

_DIRECTIVE = regex(r"(?<!\S)#[ \t]*benchlint[ \t]*:[ \t]*(ignore[ \t]*\[([^\]\r\n]*)\])?")
_NAME = regex(r"[^\s,]+")
_WORD = regex(r"\w+")


class Waiver(NamedTuple):
    """One name in a comment. It is empty if the comment names no rule."""

    name: str
    span: Span
    # The words after the brackets, without punctuation or letter case.
    reason: str
    # The number of the line that it covers, and that line's text without spaces or comment.
    line: int
    code: str
    # The whole comment, if this is its only name.
    removal: Span | None

    @property
    def is_of_changes(self) -> bool:
        """Whether it waives `CHANGE` rules. It then records an approval, so it is never unused."""
        return self.name.partition(".")[0] == "CHANGE"


def waivers_in(source: Source, documents: Sequence[Document]) -> list[Waiver]:
    waivers = []
    text = source.text
    for directive, line, removal in _directives(source, documents):
        names = list(_NAME.finditer(text, *directive.span(2))) if directive[1] else []
        rest = text[directive.end() : removal.end]
        reason = " ".join(_WORD.findall(_DIRECTIVE.split(rest)[0].casefold()))
        covered = _text_of(source, line) if line <= len(source.line_starts) else ""
        code = "".join(covered.partition(" #")[0].split())
        only = removal if len(names) == 1 else None
        waivers += [Waiver(name[0], Span(*name.span()), reason, line, code, only) for name in names]
        if not names:
            waivers.append(Waiver("", Span(*directive.span()), reason, line, code, None))
    return waivers


def _directives(
    source: Source, documents: Sequence[Document]
) -> Iterator[tuple[re.Match[str], int, Span]]:
    """Each directive in a real comment, the line that it covers, and the span that removes it."""
    text = source.text
    found = list(_DIRECTIVE.finditer(text))
    scalars = (
        sorted(span for document in documents for span in document.scalar_spans()) if found else []
    )
    covered = 0
    for directive in found:
        if span_holding(scalars, directive.start()):
            continue
        line = source.line_at(directive.start())
        start, end = source.line_span(line)
        code = text[start : directive.start()].rstrip()
        if code and not _is_comment(code):
            yield directive, line, Span(start + len(code), end)
            continue
        # On a line of its own, it covers the next line that is not a comment.
        covered = max(covered, line + 1)
        while covered < len(source.line_starts) and _is_comment(_text_of(source, covered)):
            covered += 1
        next_start = source.line_starts[line] if line < len(source.line_starts) else end
        yield directive, covered, Span(start + len(code), end if code else next_start)


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def _text_of(source: Source, line: int) -> str:
    return source.text[slice(*source.line_span(line))]
