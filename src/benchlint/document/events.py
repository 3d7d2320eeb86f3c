"""The events of ruamel.yaml's two parsers: C for speed, Python for the YAML that C refuses."""

from collections.abc import Iterable, Iterator
from typing import Any

from _ruamel_yaml import CParser
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.events import ScalarEvent

from benchlint.document import flat_events
from benchlint.patterns import regex
from benchlint.source import Edit, apply_edits

flat_events.install()

# The Python parser lets the last three out on odd directives and escapes.
PARSER_ERRORS = (YAMLError, AssertionError, ValueError, OverflowError)

# Characters that a parser would misread go to it as Unicode noncharacters. Both parsers end a line
# at the first three, as YAML 1.1 did. The C parser refuses a colon inside `{url: http://x}`.
_MISREAD, _MASKS = "\x85\u2028\u2029:", "\ufdd0\ufdd1\ufdd2\ufdd3"
_MASK_LINE_ENDS = str.maketrans(_MISREAD[:3], _MASKS[:3])
_UNMASK = str.maketrans(_MASKS, _MISREAD)
_TABS_BEFORE_NOTHING = regex(r"(?<![^\r\n]) *\t[ \t]*(?![^#\r\n])")


def fast_events(text: str) -> Iterator[Any]:
    masked = _masked(text)
    events = iter(CParser(masked).get_event, None)
    return events if masked is text else _restored(events)


def coaxed_events(text: str, inner_colons: Iterable[int]) -> Iterator[Any]:
    """The C parser's events for valid YAML that it refuses as written."""
    text = apply_edits(text, (Edit(at, at + 1, _MASKS[3]) for at in inner_colons))
    text = _TABS_BEFORE_NOTHING.sub(lambda blank: " " * len(blank[0]), text)
    return _restored(fast_events(text))


def thorough_events(text: str) -> Iterator[Any]:
    return _restored(YAML(typ="safe", pure=True).parse(_masked(text)))


def _masked(text: str) -> str:
    found = any(char in text for char in _MISREAD[:3])
    return text.translate(_MASK_LINE_ENDS) if found else text


def _restored(events: Iterable[Any]) -> Iterator[Any]:
    for event in events:
        if type(event) is ScalarEvent and not event.value.isascii():
            # JSON escapes a character beyond U+FFFF as two halves, which need joining.
            units = event.value.translate(_UNMASK).encode("utf-16", "surrogatepass")
            event.value = units.decode("utf-16", "replace")
        yield event
