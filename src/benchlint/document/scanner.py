"""Scans text that the C parser refused, to find the colons and brackets that are the cause.

It follows YAML's contexts just far enough to know where a key is expected. It builds no data.
"""

import re

from benchlint.core.limits import MAX_DEPTH
from benchlint.core.patterns import regex
from benchlint.core.source import Span

_BLANK = r"(?=[ \t\r\n]|\Z)"
_TIGHT = regex(r"[^\W\d][\w-]*:(?!//|[\s#,\]}]|\Z)")
_QUOTED = regex(r'"[^"\\]*(?:\\.[^"\\]*)*"?' + r"|'[^']*(?:''[^']*)*'?", re.DOTALL)

_LINE = regex(r"( *)[ \t]*([^\r\n]*)(?:\r\n?|\n)?")
_MARKER = regex(rf"(?:---|\.\.\.){_BLANK}")
_ENTRY = regex(rf"[-?:]{_BLANK}[ \t]*")
_PROPERTIES = regex(r"[ \t]*(?:[&!][^ \t\r\n]*[ \t]*)*")
_PLAIN = regex(r"(?:[^:#\r\n]+|:(?=[^ \t\r\n])|(?<![ \t])#)*")
_COLON = regex(rf"[ \t]*:{_BLANK}")
_NOTHING_MORE = regex(r"[ \t]*(?:[#\r\n]|\Z)")

_FLOW_GAP = r"(?:[ \t\r\n]+|#[^\r\n]*)*+"
_FLOW_CHARACTER = regex(rf"{_FLOW_GAP}(.?)")
_FLOW_COLON = regex(rf"{_FLOW_GAP}:")
_FLOW_PLAIN = regex(r".(?:[^:#,\[\]{}]+|:(?=[^ \t\r\n,\[\]{}])|(?<![ \t\r\n])#)*", re.DOTALL)
# Most lists hold nothing that needs a closer look.
_PLAIN_LIST = regex(r"""\[[^\[\]{}:'"#!]*+\]""")
_FLOW_PROPERTY = regex(r"!<[^>\s]*>|[&!*][^ \t\r\n,\[\]{}]*")

_OPENS_A_VALUE = "\"'[{"
CLOSERS = {"[": "]", "{": "}"}


def scan(text: str) -> "Scanner":
    """Find the tight colons, and the brackets and quotes that are left open, in a text."""
    scanner = Scanner(text)
    position = 0
    while position < len(text):
        position = scanner.block_line(position)
    return scanner


def _end(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


class Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        # Each is a key and its colon, which the value follows with no space.
        self.tight_keys: list[Span] = []
        # Those of them that standard YAML reads as the start of a longer key: `{python:3.10}`.
        self.valid_as_text: list[Span] = []
        # Offsets after the colon of `{key:}`. That is valid YAML, but both parsers want a space.
        self.bare_colons: list[int] = []
        # Colons that are part of an unquoted scalar in brackets.
        self.inner_colons: list[int] = []
        self.unclosed_bracket: int | None = None
        self.quotes_over_lines: list[Span] = []
        # The column of each open block collection, and whether it is a mapping.
        self._blocks: list[tuple[int, bool]] = [(-1, False)]

    def block_line(self, start: int) -> int:
        """Scan the line at `start` and any that continue it. Return where the next one starts."""
        text = self.text
        line = _LINE.match(text, start)
        assert line
        if not line[2] or line[2][0] == "#" or text[start] == "%":
            return line.end()
        if marker := _MARKER.match(text, start):
            del self._blocks[1:]
            return self._node(marker.end(), None)
        position, column = line.start(2), len(line[1])
        while self._blocks[-1][0] > column or self._blocks[-1] == (column, False):
            self._blocks.pop()
        while entry := _ENTRY.match(text, position):
            self._open(position - start, text[position] != "-")
            position = entry.end()
        return self._node(position, position - start)

    def _open(self, column: int, is_mapping: bool) -> None:
        if self._blocks[-1] != (column, is_mapping):
            self._blocks.append((column, is_mapping))

    def _node(self, position: int, column: int | None) -> int:
        """Scan a value, or a key if `column` is given. Return where the next line starts."""
        text = self.text
        position = _end(_PROPERTIES, text, position)
        first = text[position : position + 1]
        if first in "#\r\n":
            return _end(_LINE, text, position)
        if first in "|>":
            return self._after_deeper_lines(position)
        tight = None if column is None else _TIGHT.match(text, position)
        if tight and column is not None and self._is_invalid_as_text(tight, column):
            self.tight_keys.append(Span(*tight.span()))
            self._open(column, True)
            return self._node(tight.end(), None)
        if first in "[{":
            end = self._flow(position)
        else:
            end = self._quoted(position) if first in "'\"" else _end(_PLAIN, text, position)
        if column is not None and (colon := _COLON.match(text, end)):
            self._open(column, True)
            return self._node(colon.end(), None)
        is_plain = first not in _OPENS_A_VALUE
        return self._after_deeper_lines(end) if is_plain else _end(_LINE, text, end)

    def _is_invalid_as_text(self, tight: re.Match[str], column: int) -> bool:
        """Whether `key:value` at the start of a line has no meaning in standard YAML."""
        text = self.text
        end = _end(_PLAIN, text, tight.end())
        if colon := _COLON.match(text, end):
            # `a:b: c` is a pair with the key `a:b`, but `a:{b: "c"}` and `a:{b: c, d: e}` are not.
            return text[tight.end()] in _OPENS_A_VALUE and self._has_more_than_a_value(colon.end())
        if self._blocks[-1] == (column, True):
            return True
        # On its own it is text, which may go on over deeper lines but not past a key or a comment.
        ended = text.startswith("#", end)
        for line in _LINE.finditer(text, _end(_LINE, text, end)):
            if line[2] and line[2][0] != "#":
                if not self._is_deeper(line):
                    break
                end = _end(_PLAIN, text, line.start(2))
                if ended or _COLON.match(text, end):
                    return True
            ended = ended or line[2].startswith("#") or text.startswith("#", end)
        return False

    def _has_more_than_a_value(self, position: int) -> bool:
        text = self.text
        start = _end(_PROPERTIES, text, position)
        if not text.startswith(tuple(_OPENS_A_VALUE), start):
            return bool(_COLON.match(text, _end(_PLAIN, text, start)))
        end = Scanner(text)._flow(start) if text[start] in "[{" else _end(_QUOTED, text, start)
        return not _NOTHING_MORE.match(text, end)

    def _is_deeper(self, line: re.Match[str]) -> bool:
        return len(line[1]) > self._blocks[-1][0] and not _MARKER.match(self.text, line.start())

    def _after_deeper_lines(self, position: int) -> int:
        for line in _LINE.finditer(self.text, _end(_LINE, self.text, position)):
            if line[2] and not self._is_deeper(line):
                return line.start()
        return len(self.text)

    def _quoted(self, start: int) -> int:
        end = _end(_QUOTED, self.text, start)
        quoted = self.text[start:end]
        if "\n" in quoted or "\r" in quoted or quoted[1:][-1:] != quoted[0]:
            self.quotes_over_lines.append(Span(start, end))
        return end

    def _flow(self, position: int) -> int:
        """Scan a list or mapping in brackets, and return where it ends."""
        text = self.text
        if plain_list := _PLAIN_LIST.match(text, position):
            return plain_list.end()
        openers: list[int] = []
        expects_key = after_json_node = False
        while True:
            token = _FLOW_CHARACTER.match(text, position)
            assert token
            position, end = token.span(1)
            char, following = token[1], text[end : end + 1]
            if not char or (char in "]}" and char != CLOSERS[text[openers[-1]]]):
                if self.unclosed_bracket is None:
                    self.unclosed_bracket = openers[-1]
                return position
            if char in "[{":
                openers.append(position)
                if len(openers) > MAX_DEPTH:
                    return len(text)
            elif char in "]}":
                openers.pop()
                if not openers:
                    return end
            elif char in "'\"":
                end = self._quoted(position)
            elif char in "&!*":
                position = _end(_FLOW_PROPERTY, text, position)
                continue
            elif char == ":" and (after_json_node or following in " \t\r\n,[]{}"):
                if following in (",", "]", "}"):
                    self.bare_colons.append(end)
            elif char != "," and not (char == "?" and following in " \t\r\n"):
                end = self._flow_plain(position, expects_key)
            expects_key = char in "{," and text[openers[-1]] == "{"
            after_json_node = char in "]}'\""
            position = end

    def _flow_plain(self, start: int, expects_key: bool) -> int:
        """Scan an unquoted scalar in brackets, and return where it, or its tight key, ends."""
        text = self.text
        end = _end(_FLOW_PLAIN, text, start)
        if expects_key and (tight := _TIGHT.match(text, start)):
            key = Span(*tight.span())
            if text[key.end] in "[{":
                self.tight_keys.append(key)
                return key.end
            # A colon after it makes all of it one key, as in `{a:b: c}` and `{a:"b": c}`.
            if not _FLOW_COLON.match(text, max(end, _end(_QUOTED, text, key.end))):
                self.tight_keys.append(key)
                self.valid_as_text.append(key)
                return key.end
        if ":" in text[start:end]:
            self.inner_colons += (at for at in range(start, end) if text[at] == ":")
        return end
