"""The events of ruamel.yaml's two parsers: C for speed, Python for the YAML that C refuses."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import _ruamel_yaml
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from benchlint.core.patterns import regex
from benchlint.core.source import Edit, apply_edits

# The Python parser raises the last three on odd directives and escapes.
PARSER_ERRORS = (YAMLError, AssertionError, ValueError, OverflowError)

SCALAR, MAPPING, LIST, END, ALIAS, DOCUMENT_END, OTHER = range(7)
# The kind, start, end, anchor, tag, style and text. A collection's style says if it is in brackets.
Event = tuple[int, int, int, str | None, str | None, object, str]

# Both parsers end a line at these, as YAML 1.1 did.
OLD_LINE_ENDS = "\x85\u2028\u2029"
# Characters that a parser would misread go to it as Unicode noncharacters. They are those line
# ends, and a colon such as the second of `{url: http://x}`, which the C parser refuses.
_LINE_END_MASKS, _COLON_MASK = "\ufdd0\ufdd1\ufdd2", "\ufdd3"
_MASK_LINE_ENDS = str.maketrans(OLD_LINE_ENDS, _LINE_END_MASKS)
_UNMASK = str.maketrans(_LINE_END_MASKS + _COLON_MASK, OLD_LINE_ENDS + ":")
_TABS_ON_EMPTY_LINE = regex(r"(?<![^\r\n]) *\t[ \t]*(?![^#\r\n])")

KINDS = {
    "ScalarEvent": SCALAR,
    "MappingStartEvent": MAPPING,
    "SequenceStartEvent": LIST,
    "MappingEndEvent": END,
    "SequenceEndEvent": END,
    "AliasEvent": ALIAS,
    "DocumentEndEvent": DOCUMENT_END,
    **dict.fromkeys(("StreamStartEvent", "StreamEndEvent", "DocumentStartEvent"), OTHER),
}


# Set by `short_cut`, which only the command line uses.
c_parser_yields_tuples = False


class ParseFailure(Exception):
    """Where in the user's file a parser gave up, where the construct began, and its own words."""

    def __init__(self, error: Exception, original: Callable[[int], int]) -> None:
        offset = getattr(getattr(error, "problem_mark", None), "index", 0)
        context_offset = getattr(getattr(error, "context_mark", None), "index", offset)
        self.offset, self.context_offset = original(offset), original(context_offset)
        self.words = f"{getattr(error, 'context', '')} {getattr(error, 'problem', 'directive')}"


def fast_events(text: str, inner_colons: Sequence[int] = ()) -> Iterator[Event]:
    """The C parser's events. The colons at `inner_colons` are hidden from it."""
    masked = _masked(text)
    if inner_colons:
        masked = apply_edits(masked, (Edit(at, at + 1, _COLON_MASK) for at in inner_colons))
    parsed = iter(_ruamel_yaml.CParser(masked).get_event, None)
    events = parsed if c_parser_yields_tuples else map(_as_tuple, parsed)
    return events if masked is text else _restored(events)


def thorough_events(text: str) -> Iterator[Event]:
    """The Python parser's events. It is twenty times slower, and reads more of YAML."""
    return _restored(map(_as_tuple, YAML(typ="safe", pure=True).parse(_masked(text))))


def without_tabs_on_empty_lines(text: str) -> str:
    """The text with spaces for the tabs of its empty lines, which the C parser wrongly refuses."""
    if "\t" not in text:
        return text
    return _TABS_ON_EMPTY_LINE.sub(lambda blank: " " * len(blank[0]), text)


def _as_tuple(event: Any) -> Event:
    kind = KINDS[type(event).__name__]
    if kind in (DOCUMENT_END, OTHER):
        return kind, 0, 0, None, None, None, ""
    start, end = event.start_mark.index, event.end_mark.index
    if kind == SCALAR:
        return kind, start, end, event.anchor, event.tag, event.style, event.value
    if kind in (MAPPING, LIST):
        return kind, start, end, event.anchor, event.tag, event.flow_style, ""
    return kind, start, end, event.anchor if kind == ALIAS else None, None, None, ""


def _masked(text: str) -> str:
    """The text with its old line ends masked. It is the same object if it has none."""
    found = any(char in text for char in OLD_LINE_ENDS)
    return text.translate(_MASK_LINE_ENDS) if found else text


def _restored(events: Iterable[Event]) -> Iterator[Event]:
    for event in events:
        if event[-1].isascii():
            yield event
        else:
            # JSON escapes a character beyond U+FFFF as two halves, which need joining.
            units = event[-1].translate(_UNMASK).encode("utf-16", "surrogatepass")
            yield *event[:-1], units.decode("utf-16", "replace")
