"""The cause of a syntax error, in our words. A parser only says where it gave up."""

import math
from collections.abc import Callable, Iterator

from benchlint.core.findings import Fix, Problem
from benchlint.core.patterns import regex
from benchlint.core.phrases import show
from benchlint.core.source import Edit, Source, Span, apply_edits
from benchlint.document.events import ParseFailure
from benchlint.document.lookalikes import find_lookalikes, lookalike_problem
from benchlint.document.scanner import CLOSERS, scan

_FENCE = regex(r"(?<![^\r\n])(?:```|~~~)[^\r\n]*(?:\r\n?|\n)?")
_CONFLICT = regex(r"(?<![^\r\n])<<<<<<< [^\r\n]*")
_SLASH_COMMENT = regex(r"(?<!\S)(/[/*])[^\r\n]*")
_INDENT = regex(r"(?<![^\r\n])[ \t]+(?=[^\s#])")
_CONTENT = regex(r"(?<![^\r\n])[ \t]*[^\s#]")
_CONTROL = regex("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")

_QUOTE_IT = "put the value in quotes"
_ALIGN = "indent the keys of one mapping, and the `-` of one list, to the same column"
# A part of either parser's wording → ours.
_WORDINGS = {
    "mapping values are not allowed": (
        "this `:` starts a mapping where none can start",
        "check the indentation and that the key above has its `: `; quote text that holds `: `",
    ),
    "sequence entries are not allowed": (
        "this `-` starts a list where none can start",
        "start the list on a line of its own, or quote the value",
    ),
    "could not find expected ':'": ("this line has no `: ` after its key", "write `key: value`"),
    "cannot start any token": ("a value cannot start with {char}", _QUOTE_IT),
    "escape": (
        "this backslash does not start an escape that YAML knows",
        "use single quotes, in which a backslash stays a backslash",
    ),
    "',' or ']'": ("expected `,` or `]` in this list, but found {char}", "add the missing comma"),
    "',' or '}'": (
        "expected `,` or `}` in this mapping, but found {char}",
        "add the missing comma, or quote the value",
    ),
    "node content": ("expected a value, but found {char}", "remove it, or " + _QUOTE_IT),
    "block scalar": ("text after `|` or `>` must start on the next line, indented", _QUOTE_IT),
    "an alias": ("`*` starts an alias, which needs a name", _QUOTE_IT),
    "an anchor": ("`&` starts an anchor, which needs a name", _QUOTE_IT),
    "tag": ("`!` starts a tag, and this one is malformed or not declared", _QUOTE_IT),
    "directive": ("a line that starts with `%` is a directive, and this is not one", _QUOTE_IT),
}


def diagnose(
    source: Source, failure: ParseFailure, fails_at: Callable[[str], int | None]
) -> Problem:
    """The likeliest cause of a failure. `fails_at` gives the line where a text stops parsing."""
    text = source.text
    line = source.line_at(failure.offset)
    if control := _CONTROL.search(text):
        message = f"the control character U+{ord(control[0]):04X} is not allowed in YAML"
        return Problem("YAML.SYNTAX", message, Span(*control.span()), "delete it")
    if conflict := _CONFLICT.search(text):
        message = "the file has an unresolved merge conflict"
        help = "keep one side, and delete the marker lines"
        return Problem("YAML.SYNTAX", message, Span(*conflict.span()), help)
    comment = _SLASH_COMMENT.search(text)
    if comment and source.line_at(comment.start(1)) <= line:
        message = "`//` and `/*` do not start a comment in YAML or JSON"
        help = "remove the comment or, in YAML, start it with `#`"
        if (fails_at(_SLASH_COMMENT.sub("", text)) or math.inf) > line:
            return Problem("YAML.SYNTAX", message, Span(*comment.span(1)), help)
    if fence := _fence(text, source.line_span(line).end):
        return fence
    # A character is the cause only if the parser gets further without it.
    further = None
    for suspect in _suspect_characters(source, failure):
        assert suspect.fix
        later = fails_at(apply_edits(text, suspect.fix.edits))
        if later is None:
            return suspect
        further = further or (suspect if later > line else None)
    return further or _unclosed(source, failure.offset) or _reworded(source, failure)


def _fence(text: str, before: int) -> Problem | None:
    fences = list(_FENCE.finditer(text))
    if not fences or fences[0].start() > before:
        return None
    first = fences[0]
    encloses_all = len(fences) == 1 or (
        len(fences) == 2
        and not _CONTENT.search(text, 0, first.start())
        and not _CONTENT.search(text, fences[1].end())
    )
    edits = tuple(Edit(*fence.span(), "") for fence in fences)
    return Problem(
        "YAML.CODE_FENCE",
        "this Markdown code fence is not YAML",
        Span(first.start(), first.start() + len(first[0].rstrip())),
        "keep only the text between the fences",
        fix=Fix("Remove the code fences", edits, safe=encloses_all),
    )


def _suspect_characters(source: Source, failure: ParseFailure) -> Iterator[Problem]:
    """Look-alikes and tabs that may be the cause, each with a fix that can be tried."""
    text = source.text
    if lookalikes := find_lookalikes(text):
        # Nearest first, since the rest of the file may be meant as it is.
        line = source.line_at(min(failure.offset, failure.context_offset))
        low = source.line_span(max(line - 1, 1)).start
        high = source.line_around(failure.offset).end
        kinds = {text[edit.start] for edit in lookalikes if low <= edit.start <= high}
        for chosen in [edit for edit in lookalikes if text[edit.start] in kinds], lookalikes:
            # A full-width space is as wide as two, and may have been typed for one or for two.
            wide = [
                edit._replace(text="  ") if _is_wide_indent(source, edit) else edit
                for edit in chosen
            ]
            for reading in dict.fromkeys(map(tuple, (wide, chosen)) if chosen else ()):
                yield lookalike_problem("YAML.STRAY_CHARACTER", text, reading)
    indents = list(_INDENT.finditer(text))
    tabbed = [indent for indent in indents if "\t" in indent[0]]
    if tabbed:
        first = tabbed[0]
        # Among lines that use spaces, how far a tab reaches is a guess.
        safe = len(tabbed) == len(indents) and all(indent[0][0] == "\t" for indent in tabbed)
        for width in 2, 4, 8, 6:
            edits = tuple(Edit(*indent.span(), indent[0].expandtabs(width)) for indent in tabbed)
            yield _tab(Span(*first.span()), Fix("Indent with spaces", edits, safe))


def _is_wide_indent(source: Source, edit: Edit) -> bool:
    if source.text[edit.start] != "\u3000":
        return False
    start = source.line_around(edit.start).start
    return source.text[max(start, edit.start - 200) : edit.end].isspace()


def _tab(span: Span, fix: Fix | None = None) -> Problem:
    message = "this line is indented with a tab, which YAML does not allow"
    return Problem("YAML.TAB", message, span, "replace each tab with two spaces", fix=fix)


def _unclosed(source: Source, failed_at: int) -> Problem | None:
    """The problem of a quote or a bracket that is open where the parser failed."""
    found = scan(source.text)
    bracket = found.unclosed_bracket
    line = source.line_at(failed_at)
    # A quote that lost its partner closes at the next quote, and what follows that is an error.
    for start, end in found.quotes_over_lines:
        in_brackets = bracket is not None and bracket < start
        if start <= failed_at and (in_brackets or source.line_at(end) >= line):
            quote = source.text[start]
            message = f"this `{quote}` is not closed on its line"
            help = f"add `{quote}` at the end of the value"
            return Problem("YAML.UNCLOSED", message, Span(start, start + 1), help)
    if bracket is None or bracket > failed_at:
        return None
    opener = source.text[bracket]
    help = f"add `{CLOSERS[opener]}` after the last item"
    return Problem(
        "YAML.UNCLOSED", f"this `{opener}` is never closed", Span(bracket, bracket + 1), help
    )


def _reworded(source: Source, failure: ParseFailure) -> Problem:
    """The parser's own complaint, in our words."""
    offset = failure.context_offset if "simple key" in failure.words else failure.offset
    line = source.line_around(offset)
    offset = min(offset, line.end)
    char = source.text[offset : min(offset + 1, line.end)]
    indent = _INDENT.match(source.text, line.start)
    if indent and "\t" in indent[0]:
        return _tab(Span(*indent.span()))
    if char == "\t":
        return Problem(
            "YAML.TAB", "YAML does not allow a tab here", Span(offset, offset + 1), "use a space"
        )
    if source.text[line.start : offset].strip():
        fallback = "{char} is not expected after this value", "remove it, or quote the whole value"
    else:
        fallback = "this line's indentation does not fit the lines above it", _ALIGN
    known = (ours for theirs, ours in _WORDINGS.items() if theirs in failure.words)
    message, help = next(known, fallback)
    found = show(char) if char else "the end of the line"
    end = line.end if "simple key" in failure.words else offset + len(char)
    return Problem("YAML.SYNTAX", message.replace("{char}", found), Span(offset, end), help)
