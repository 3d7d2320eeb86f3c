"""Characters from word processors, web pages and Chinese keyboards that stand for YAML's own."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from benchlint.core.findings import Fix, Problem
from benchlint.core.patterns import regex
from benchlint.core.phrases import count
from benchlint.core.source import Edit, Source, Span

_SPACES = "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"
_INVISIBLE = "\u200b\u200c\u200d\u2060\ufeff"
_PUNCTUATION = dict(zip("：，、［］｛｝【】＃", ":,,[]{}[]#", strict=True))
_QUOTES = "“”‘’＂＇"
_DASHES = "–—－•"
_KIND_NAMES = dict.fromkeys(_QUOTES, "curly quote") | dict.fromkeys(_DASHES, "dash")
_ODD_SPACES = _SPACES + _INVISIBLE
_LOOKALIKE = regex(f"[{_ODD_SPACES}{''.join(_PUNCTUATION)}{_QUOTES}{_DASHES}]")

_LINE = regex(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_GAP = f"[ \t{_ODD_SPACES}]"
_LINE_START = regex(
    rf"(?P<lead>{_GAP}*(?:[-{_DASHES}]{_GAP}+)*)"
    rf"(?:(?P<key>[A-Za-z_Α-ω][\w-]*|\"[^\"]*\"|'[^']*'|[“‘][\w-]+[”’]|[\w.-]+(?=: |:$))"
    rf"{_GAP}*(?P<colon>[:：]){_GAP}*)?"
)
_PROPERTIES = regex(r"(?:[&!]\S*[ \t]+)+")
_FLOW_TOKEN = regex(
    r"""(?<![^\s\[{,:，：])(?:"(?:[^"\\]|\\.)*"|'[^']*')|(?<!\S)#.*"""
    r"|(?<![^\s\[{,:，：、［｛【])(?P<curly>[“＂”][^“”＂]*[”＂“]|[‘＇’][^‘’＇]*[’＇‘])"
    rf"|(?P<mark>[\[\]{{}}{''.join(_PUNCTUATION)}])"
    rf"|(?P<space>(?<=[\s\[\]{{}},:，：\"'])[{_ODD_SPACES}]|[{_ODD_SPACES}](?![^\s\[\]{{}},:{_ODD_SPACES}]))"
)
_SCALAR = regex(r"""("(?:[^"\\]|\\.)*"|'[^']*')?(.*?)(?:(?<=\s)#.*)?""")
_CURLY = regex(r"[“＂”][^“”＂]*[”＂“\"]|[‘＇’][^‘’＇]*[’＇‘']|\"[^\"“”]*”")

_NEARBY = 200
_CLOSED = regex(r"[\[{［｛【][^\[\]{}［］｛｝【】]*[\]}］｝】]")
_OPEN_MAPPING = regex(r"[{｛](?:[^\[{［｛【]*[,，、])?([^\[{［｛【,，、]*)\Z")
_NEXT_KEY = regex(r"\s*(?:[}｝]|[\"'“]?[\w.-]+[\"'”]?\s*[:：])")


def find_lookalikes(text: str) -> list[Edit]:
    """Edits that replace look-alikes by YAML's characters, outside prose, quotes and comments."""
    if text.isascii() or not _LOOKALIKE.search(text):
        return []
    edits: list[Edit] = []
    brackets: list[str] = []
    skip_deeper_than: int | None = None
    for line in _LINE.finditer(text):
        start, end = line.span(1)
        indent = len(line[1]) - len(line[1].lstrip(" \t" + _ODD_SPACES))
        if skip_deeper_than is not None and (indent > skip_deeper_than or start + indent == end):
            continue
        skip_deeper_than = None
        if brackets and indent:
            edits += _in_brackets(text, start, end, brackets)
            continue
        head = _LINE_START.match(text, start, end)
        assert head
        brackets = []
        edits += _in_line_start(text, head)
        value = _PROPERTIES.match(text, head.end(), end) or head
        if text.startswith(tuple("[{［｛【"), value.end(), end):
            edits += _in_brackets(text, value.end(), end, brackets)
        else:
            edits += _in_scalar(text, head.end(), end)
            if head.end() < end and text[head.end()] not in "#&!":
                skip_deeper_than = len(head["lead"]) if head["key"] else indent
    return edits


class LineStarts:
    """Where the indentation, the dashes and the key end on each line of a text."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._matches: dict[int, re.Match[str]] = {}

    def first_content(self, offset: int) -> int:
        """The offset itself or, if it is in a line's indentation and dashes, where they end."""
        return max(offset, self._at(offset).end("lead"))

    def is_in_a_value(self, offset: int) -> bool:
        """Whether an offset comes after its line's key and colon."""
        return offset >= self._at(offset).end()

    def _at(self, offset: int) -> re.Match[str]:
        line = self._source.line_at(offset)
        if line not in self._matches:
            match = _LINE_START.match(self._source.text, *self._source.line_span(line))
            assert match
            self._matches[line] = match
        return self._matches[line]


def _in_line_start(text: str, head: re.Match[str]) -> Iterator[Edit]:
    for lookalike in _LOOKALIKE.finditer(text, *head.span()):
        at = lookalike.start()
        if not head.start("key") <= at < head.end("key"):
            yield _replacement(text, at)
        elif lookalike[0] in _QUOTES and head["key"][0] in _QUOTES:
            yield Edit(at, at + 1, '"')


def _in_scalar(text: str, start: int, end: int) -> Iterator[Edit]:
    scalar = _SCALAR.fullmatch(text, start, end)
    if not scalar or text.startswith("#", start):
        return
    last = scalar.start(2) + len(scalar[2].rstrip(" \t" + _ODD_SPACES))
    if _CURLY.fullmatch(text, start, last):
        yield from _straightened(text, start, last)
    yield from (
        _replacement(text, odd.start()) for odd in _LOOKALIKE.finditer(text, last, scalar.end(2))
    )


def _in_brackets(text: str, start: int, end: int, brackets: list[str]) -> Iterator[Edit]:
    """`brackets` are those that are open, and it is kept up to date."""
    for token in _FLOW_TOKEN.finditer(text, start, end):
        if token["curly"]:
            yield from _straightened(text, *token.span())
        elif token.lastgroup:
            mark = _PUNCTUATION.get(token[0], token[0])
            if mark in "[{":
                brackets.append(mark)
            elif mark in "]}":
                del brackets[-1:]
            separates_items = mark == "," and brackets[-1:] == ["["]
            if not token[0].isascii() and (
                separates_items or not _is_between_chinese(text, token.start())
            ):
                yield _replacement(text, token.start())


def _is_between_chinese(text: str, at: int) -> bool:
    neighbours = text[at - 1 : at] + text[at + 1 : at + 2]
    return text[at] in "：，、" and all("\u4e00" <= char <= "\u9fff" for char in neighbours)


def _straightened(text: str, start: int, end: int) -> Iterator[Edit]:
    inner = text[start + 1 : end - 1]
    quote = "'" if '"' in inner or "\\" in inner else '"'
    if quote not in inner:
        yield from (Edit(at, at + 1, quote) for at in (start, end - 1) if text[at] != quote)


def _replacement(text: str, at: int) -> Edit:
    char, following = text[at], text[at + 1 : at + 2]
    if char in _ODD_SPACES:
        return Edit(at, at + 1, " " if char in _SPACES else "")
    mark = _PUNCTUATION.get(char, "-")
    needs_space = mark in ":," and not following.isspace()
    return Edit(at, at + 1, f"{mark} " if needs_space else mark)


def lookalike_problem(rule: str, text: str, edits: Sequence[Edit]) -> Problem:
    first = edits[0]
    char, meant = text[first.start], first.text.strip()
    code = f"U+{ord(char):04X}"
    if char in _ODD_SPACES:
        message = f"YAML reads this {unicodedata.name(char).lower()} ({code}) as text"
        help = "use an ordinary space" if char in _SPACES else "delete this invisible character"
    else:
        kind = _KIND_NAMES.get(char, "full-width character")
        message = f"the {kind} `{char}` ({code}) looks like `{meant}`, but YAML reads it as text"
        help = f"write `{meant}` instead"
    if len(edits) > 1:
        help += f"; the file has {count(len(edits) - 1, 'more such character')}"
    safe = not any(_may_be_text(text, edit) for edit in edits if edit.text.startswith(","))
    fix = Fix("Use YAML's own spaces and punctuation", tuple(edits), safe)
    return Problem(rule, message, Span(first.start, first.end), help, fix=fix)


def _may_be_text(text: str, edit: Edit) -> bool:
    """Whether a comma may group the digits of a number, or be part of a mapping's key or value."""
    before = text[max(edit.start - _NEARBY, 0) : edit.start]
    after = text[edit.end : edit.end + _NEARBY]
    if before[-1:].isdigit() and re.match(r"[0-9]{3}(?![0-9])", after):
        return True
    own_list = before.rpartition("[")[2] + after.partition("]")[0]
    if _is_between_chinese(text, edit.start) and "," in own_list:
        # The author separates items with YAML's comma, so this one may be part of a phrase.
        return True
    for _ in range(3):
        before = _CLOSED.sub("", before)
    entry = _OPEN_MAPPING.search(before)
    if not entry:
        return False
    return not (re.search("[:：]", entry[1]) and _NEXT_KEY.match(after))
