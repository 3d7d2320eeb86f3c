"""Where a finding about a key path points."""

import re
from collections.abc import Sequence
from copy import copy
from typing import Any

from benchlint.core.faults import fault_of_missing, fault_of_value
from benchlint.core.findings import Fix, Problem
from benchlint.core.patterns import regex
from benchlint.core.phrases import name_of, show
from benchlint.core.source import KeyPath, Source, Span
from benchlint.core.values import MISSING, value_at
from benchlint.document.tree import Alias, Document, Place
from benchlint.spec.ownership import Ownership

_BLOCK_TEXT = regex(r"[^\r\n]*+\s*+(.*\S)", re.DOTALL)


class Locator:
    """Its methods take paths from `base`. The problems that it makes have the document's paths."""

    def __init__(self, source: Source, document: Document) -> None:
        self.source = source
        self.document = document
        self.base: KeyPath = ()
        self._ownership = Ownership([document])

    def at(self, base: KeyPath) -> "Locator":
        """A locator for the paths below one mapping of the document."""
        if base == self.base:
            return self
        moved = copy(self)
        moved.base = base
        return moved

    def locate(self, path: KeyPath) -> Place:
        return self.document.locate(self.base + path)

    def value_at(self, path: KeyPath) -> Any:
        """The value as it is written, or MISSING."""
        return value_at(self.document.data, self.base + path)

    def written(self, span: Span) -> str:
        return self.source.text[span.start : span.end]

    def problem(
        self,
        rule: str,
        path: KeyPath,
        message: str,
        help: str | None = None,
        *,
        at_key: bool = False,
        absent: Sequence[str] = (),
        value: object = MISSING,
        fix: Fix | None = None,
    ) -> Problem:
        """A problem with the value at a path, with its key, or with keys that are `absent` from it.

        `value` is the value as the rules see it, if that may differ from what is written.
        """
        place = self.locate(path)
        span = self._marked(place, prefers_key=at_key or bool(absent))
        alias, written = (place.key_alias, span) if at_key else (place.alias, place.value)
        # Aliases can give one value several names, and the message may hold the name.
        about = message.replace(name_of(path), "") if place.is_exact else message
        cause = rule, written, help, None if at_key else about, *absent
        # A block of text can hold no comment, so its waiver stands by the `>` or `|` before it.
        origin = written if place.style in ("|", ">") else None
        if alias:
            origin = span if place.key_alias else alias.target
            message, span = f"{message} ({self._route(alias, origin)})", alias.span
        if fix and self.document.aliases and not all(map(self._ownership.has_one_use, fix.edits)):
            # Editing the anchor would also change a value that means something else.
            fix = fix._replace(safe=False)
        if absent:
            fault = fault_of_missing(absent)
        else:
            fault = fault_of_value(self.value_at(path) if value is MISSING else value)
        path = self.base + path
        return Problem(
            rule, message, span, help, path, fix, fault=fault, cause=cause, origin=origin
        )

    def _marked(self, place: Place, *, prefers_key: bool) -> Span:
        """The text to mark. A key stands for a value that is empty or takes many lines."""
        start, end = place.value
        if place.key and (prefers_key or place.style in ("block", "{") or start == end):
            return place.key
        if place.style == "block":
            return Span(start, min(end, self.source.line_around(start).end))
        if place.style in ("|", ">") and (text := _BLOCK_TEXT.match(self.source.text, start, end)):
            return Span(*text.span(1))
        return place.value

    def _route(self, alias: Alias, origin: Span) -> str:
        anchor = show("&" + alias.name)
        line, anchor_line = map(self.source.line_at, (origin.start, alias.target.start))
        if line == anchor_line:
            return f"through the anchor {anchor} on line {anchor_line}"
        return f"on line {line}, through the anchor {anchor}"
