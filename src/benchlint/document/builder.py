"""Documents from parser events, with anchors, merge keys and limits."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from benchlint.core.findings import Problem
from benchlint.core.limits import MAX_ALIASED_NODES, MAX_DEPTH
from benchlint.core.phrases import show
from benchlint.core.source import Source, Span
from benchlint.core.spelling import did_you_mean
from benchlint.core.values import INVALID, MISSING
from benchlint.document.events import ALIAS, DOCUMENT_END, END, LIST, MAPPING, SCALAR, Event
from benchlint.document.scalars import old_reading, resolve, resolve_tagged
from benchlint.document.tree import Alias, Document

# Specs repeat the same few hundred keys, words and numbers, so most are one look-up.
_resolved: dict[str, object] = {}
_MOST_RESOLVED = 20_000


class Unreadable(Exception):
    """The text parses, but has a bad alias or merge, or passes a limit."""

    def __init__(self, rule: str, message: str, span: Span, help: str) -> None:
        self.problem = Problem(rule, message, span, help)


class _Anchor(NamedTuple):
    value: object
    span: Span
    # How many nodes an alias of it expands to.
    nodes: int


class Builder:
    def __init__(self, source: Source) -> None:
        self._documents: list[Document] = []
        self._problems: list[Problem] = []
        self._source = source
        self._document = Document(source.text)
        # None marks an anchor whose collection is still open.
        self._anchors: dict[str, _Anchor | None] = {}
        self._heights: dict[int, tuple[int, object]] = {}
        self._aliased_nodes = 0
        # Keeps mappings with merged keys alive, since `Document.merged` knows them by their ids.
        self._kept: list[object] = []

    def build(self, events: Iterable[Event]) -> tuple[list[Document], list[Problem]]:
        """Return the documents, and the problems that do not stop them from being read."""
        # This loop runs for every event, so the open collection is kept in local variables.
        # `outer` holds the same variables for each collection around it.
        items: list[Any] = []
        offsets: list[int] = []
        in_mapping = False
        outer: list[tuple[list[Any], list[int], bool, int, str | None, object, int]] = []
        nodes = 0
        known = _resolved.get
        value: object
        for kind, start, end, anchor, tag, style, text in events:
            if kind == SCALAR:
                value = text
                if tag is not None:
                    value = resolve_tagged(text, tag)
                elif not style:
                    value = known(text, MISSING)
                    if value is MISSING:
                        value = self._resolve(text, start)
                if anchor is not None:
                    self._anchors[anchor] = _Anchor(value, Span(start, end), 1)
                    self._document.anchors.append((anchor, start))
                if type(value) is not str and in_mapping and not len(items) & 1:
                    # Keys are always text.
                    value = text
            elif kind == MAPPING or kind == LIST:  # noqa: SIM109
                if len(outer) >= MAX_DEPTH:
                    raise _too_deep(start)
                if anchor is not None:
                    self._anchors[anchor] = None
                    self._document.anchors.append((anchor, start))
                outer.append((items, offsets, in_mapping, start, anchor, style, nodes))
                items, offsets, in_mapping = [], [], kind == MAPPING
                continue
            elif kind == END:
                own_offsets, last = offsets, offsets[-1] if offsets else end
                value = self._mapping(items, offsets) if in_mapping else items
                nodes += len(items)
                items, offsets, in_mapping, start, anchor, style, nodes_before = outer.pop()
                # The parser ends an indented collection at the next key, so use its last item.
                end = end if style else last
                self._document.offsets[id(value)] = own_offsets
                if anchor is not None:
                    self._anchors[anchor] = _Anchor(
                        value, Span(start, end), nodes - nodes_before + 1
                    )
                if in_mapping and not len(items) & 1:
                    value = self._source.text[start:end]
            elif kind == ALIAS:
                value, target, size = self._follow(anchor or "", Span(start, end), len(outer))
                nodes += size - 1
                if type(value) is not str and in_mapping and not len(items) & 1:
                    value = self._source.text[target.start : target.end].partition(" ")[2]
            else:
                if kind == DOCUMENT_END:
                    self._finish(items.pop(), offsets.pop(0), offsets.pop())
                continue
            items.append(value)
            offsets.append(start)
            offsets.append(end)
        return self._documents, self._problems

    def _finish(self, data: object, start: int, end: int) -> None:
        self._document.data, self._document.root = data, (start, end)
        self._documents.append(self._document)
        self._document = Document(self._source.text)
        self._anchors = {}

    def _resolve(self, text: str, start: int) -> object:
        value = resolve(text)
        if not text:
            self._document.has_empty_value = True
        elif old_reading(text) is not None:
            self._document.version_dependent[start] = text
        elif len(text) < 80:
            if len(_resolved) >= _MOST_RESOLVED:
                _resolved.clear()
            _resolved[text] = value
        return value

    def _mapping(self, items: list[Any], offsets: list[int]) -> dict[str, Any]:
        """Make a mapping of alternating keys and values, and put `offsets` in its order."""
        pairs = iter(items)
        mapping = dict(zip(pairs, pairs))  # noqa: B905
        if 2 * len(mapping) == len(items) and "<<" not in mapping:
            return mapping
        text, mapping = self._source.text, {}
        places: dict[str, list[int]] = {}
        merges: list[Iterator[tuple[dict[str, Any], Alias | None]]] = []
        for index, key in enumerate(items[::2]):
            value, place = items[2 * index + 1], offsets[4 * index : 4 * index + 4]
            if key == "<<" and text[place[0]] == "<":
                merges.append(self._merged_by(value, Span(*place[2:])))
                continue
            # `{B: 1,000,000}` is one number split by commas, which the models report.
            is_digit_group = key.isdigit() and text[place[0] - 1] == "," and value is None
            if key in mapping and not is_digit_group:
                self._duplicate(key, Span(*place[:2]), places[key][0])
                value = INVALID
            mapping[key] = value
            places.setdefault(key, place)
        for merged, alias in chain(*merges):
            self._kept.append(mapping)
            own_offsets = self._document.offsets[id(merged)]
            for index, (key, value) in enumerate(merged.items()):
                if key not in mapping:
                    mapping[key], places[key] = value, own_offsets[4 * index : 4 * index + 4]
                    self._document.merged[id(mapping), key] = alias
        offsets[:] = chain.from_iterable(places.values())
        return mapping

    def _merged_by(self, value: object, span: Span) -> Iterator[tuple[Any, Alias | None]]:
        """Each mapping in the value of a `<<`, with the alias that brings it in."""
        document = self._document
        mappings = value if isinstance(value, list) else [value]
        is_inline = isinstance(value, list) and span.start not in document.aliases
        starts = document.offsets[id(value)][::2] if is_inline else [span.start] * len(mappings)
        for mapping, start in zip(mappings, starts, strict=True):
            if not isinstance(mapping, dict):
                message = f"`<<` merges mappings, but this is {show(mapping)}"
                help = "write `<<: *name`, where `&name` marks a mapping"
                raise Unreadable("YAML.SYNTAX", message, span, help)
            yield mapping, document.aliases.get(start)

    def _duplicate(self, key: str, key_span: Span, first: int) -> None:
        line = self._source.line_at(first)
        message = f"the key {show(key)} is already set on line {line}"
        help = "keep one of them: YAML readers differ on which one wins"
        self._problems.append(Problem("YAML.DUPLICATE_KEY", message, key_span, help))

    def _follow(self, name: str, span: Span, depth: int) -> _Anchor:
        """Record an alias that is `depth` collections down, and return its anchor."""
        if name not in self._anchors:
            message = f"the alias {show('*' + name)} has no anchor {show('&' + name)} above it"
            help = did_you_mean(name, self._anchors) or "quote the value if it is text"
            raise Unreadable("YAML.SYNTAX", message, span, help)
        anchor = self._anchors[name]
        if anchor is None:
            message = (
                f"the alias {show('*' + name)} is inside its own anchor, "
                f"so it expands past the limit of {MAX_ALIASED_NODES:,} nodes"
            )
            help = "write the value out in place of this alias"
            raise Unreadable("LIMIT.ALIASES", message, span, help)
        self._aliased_nodes += anchor.nodes
        if self._aliased_nodes > MAX_ALIASED_NODES:
            message = f"aliases expand past the limit of {MAX_ALIASED_NODES:,} nodes"
            raise Unreadable("LIMIT.ALIASES", message, span, "use fewer aliases of aliases")
        if depth + self._height(anchor.value) > MAX_DEPTH:
            raise _too_deep(span.start)
        self._document.aliases[span.start] = Alias(name, span, anchor.span)
        return anchor

    def _height(self, value: object) -> int:
        """How many levels of collections a value has."""
        if not isinstance(value, dict | list):
            return 0
        if id(value) not in self._heights:
            children = value.values() if isinstance(value, dict) else value
            # The value is kept so that its id is not used again.
            self._heights[id(value)] = 1 + max(map(self._height, children), default=0), value
        return self._heights[id(value)][0]


def _too_deep(start: int) -> Unreadable:
    message = f"the nesting is deeper than the limit of {MAX_DEPTH} levels"
    help = "check for brackets that are not closed, or nest less deeply"
    return Unreadable("LIMIT.DEPTH", message, Span(start, start + 1), help)
