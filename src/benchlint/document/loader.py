"""A file's documents, or the reason why it has none."""

import json
from bisect import bisect_right
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from benchlint.core.findings import Problem
from benchlint.core.limits import MAX_FILE_BYTES
from benchlint.core.source import Edit, Source, Span
from benchlint.document.builder import Builder, Unreadable
from benchlint.document.events import (
    PARSER_ERRORS,
    ParseFailure,
    fast_events,
    thorough_events,
    without_tabs_on_empty_lines,
)
from benchlint.document.rewrite import Rewrite
from benchlint.document.scanner import scan
from benchlint.document.tree import Document


class Loaded(NamedTuple):
    """A file that cannot be read has no documents, and the one problem that says why."""

    documents: list[Document]
    problems: list[Problem]
    readable: bool = True
    # The keys, each with its colon, that were read as if a space came next.
    tight_keys: Sequence[Span] = ()


def decode(name: str, data: bytes, path: str | None = None) -> tuple[Source, Problem | None]:
    """Return a file's text and any problem with it. If there is one, do not check the text."""
    if len(data) > MAX_FILE_BYTES:
        return Source(name, data.decode(json.detect_encoding(data), "replace"), path), too_large()
    try:
        return Source.decode(name, data, path), None
    except UnicodeDecodeError as error:
        start = len(error.object[: error.start].decode(error.encoding, "replace"))
        problem = Problem(
            "YAML.ENCODING",
            f"the file is not UTF-8: the byte 0x{error.object[error.start]:02X} here is not valid",
            Span(start, start + 1),
            "save the file as UTF-8",
        )
        return Source(name, error.object.decode(error.encoding, "replace"), path), problem


def too_large() -> Problem:
    message = f"the file is larger than the limit of {MAX_FILE_BYTES >> 20} MiB"
    return Problem("LIMIT.SIZE", message, Span(0, 0), "move the spec to a file of its own")


def load_bytes(
    name: str, data: bytes, spaces_in: Callable[[str], Sequence[Edit]] = lambda text: ()
) -> tuple[Source, Loaded]:
    """Decode and parse the file called `name`. `spaces_in` gives the spaces that its text lacks."""
    source, problem = decode(name, data, name)
    return source, unreadable(problem) if problem else load(source, spaces_in(source.text))


def load(source: Source, spaces: Sequence[Edit] = ()) -> Loaded:
    """Parse a file after inserting `spaces`. Places still refer to the text as it was."""
    try:
        return _parse(source, spaces, is_thorough=True)
    except Unreadable as refusal:
        return unreadable(refusal.problem)
    except ParseFailure as failure:
        from benchlint.document.diagnosis import diagnose

        return unreadable(diagnose(source, failure, _failing_line))


def unreadable(problem: Problem) -> Loaded:
    return Loaded([], [problem], readable=False)


def _parse(source: Source, spaces: Sequence[Edit], *, is_thorough: bool) -> Loaded:
    rewrite = Rewrite(source.text, spaces)
    with suppress(*PARSER_ERRORS):
        # The C parser refuses every tight colon, so text that it accepts keeps its meaning.
        return Loaded(*Builder(source).build(rewrite.placed(fast_events(rewrite.text))))
    found = scan(rewrite.text)
    keys = [Span(*map(rewrite.original, key)) for key in found.tight_keys]
    gaps = sorted([*(key.end for key in found.tight_keys), *found.bare_colons])
    more_spaces = (Edit(at, at, " ") for at in map(rewrite.original, gaps))
    spaced = Rewrite(source.text, [*spaces, *more_spaces])
    inner_colons = [at + bisect_right(gaps, at) for at in found.inner_colons]
    attempts = [partial(fast_events, without_tabs_on_empty_lines(spaced.text), inner_colons)]
    # The pure parser is twenty times slower, and cannot close a bracket either.
    if is_thorough and found.unclosed_bracket is None:
        attempts.append(partial(thorough_events, spaced.text))
    failures = []
    for events in attempts:
        try:
            return Loaded(*Builder(source).build(spaced.placed(events())), tight_keys=keys)
        except PARSER_ERRORS as error:
            failures.append(ParseFailure(error, spaced.original))
    # Each parser has blind spots, so the one that got further has found the real fault.
    raise max(reversed(failures), key=lambda failure: failure.offset)


def _failing_line(text: str) -> int | None:
    source = Source("", text)
    try:
        _parse(source, (), is_thorough=False)
    except ParseFailure as failure:
        return source.line_at(failure.offset)
    except Unreadable as refusal:
        return source.line_at(refusal.problem.span.start)
    return None
