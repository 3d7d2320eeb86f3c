"""A document's data, and the resolver that turns a key path into a place in the text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from benchlint.core.patterns import regex
from benchlint.core.source import KeyPath, Span

_PROPERTIES = regex(r"(?:[&!]\S*(?:\s+|\Z))+")
_BLOCK_HEADER = regex(r"[|>][^\r\n]*")


class Alias(NamedTuple):
    name: str
    span: Span
    target: Span


class Place(NamedTuple):
    """Where a value is written. Through an alias, that is at the anchor."""

    key: Span | None
    value: Span
    # How the value starts: "" for plain, a quote, "[", "{", "|", ">", or "block".
    style: str
    # The first alias on the way to the value.
    alias: Alias | None
    # The first alias on the way to the key, which is written in place in `key: *alias`.
    key_alias: Alias | None
    # False if the value is not written, and this is the place of one above it.
    is_exact: bool


@dataclass(eq=False, repr=False)
class Document:
    """Keys are always text, as in JSON."""

    # The whole file, to which all offsets refer.
    text: str
    data: Any = None
    root: tuple[int, int] = (0, 0)
    # id of a list or mapping → start and end of each item, or of each key and each value.
    offsets: dict[int, list[int]] = field(default_factory=dict)
    # The name of each anchor, and where its value's tag or anchor starts.
    anchors: list[tuple[str, int]] = field(default_factory=list)
    # Where an alias starts → that alias.
    aliases: dict[int, Alias] = field(default_factory=dict)
    # id of a mapping and a key that `<<` brought in → that alias, if it is one.
    merged: dict[tuple[int, str | int], Alias | None] = field(default_factory=dict)
    # Where a scalar that YAML 1.1 reads differently starts → its text.
    version_dependent: dict[int, str] = field(default_factory=dict)
    # Whether any key or list item has nothing after it.
    has_empty_value: bool = False
    _places: dict[KeyPath, Place] = field(default_factory=dict)
    _key_indexes: dict[int, dict[str | int, int]] = field(default_factory=dict)

    @property
    def is_in_braces(self) -> bool:
        """Whether the whole document is one `{…}`, and so may be JSON."""
        return self.locate(()).style == "{"

    def locate(self, path: KeyPath) -> Place:
        """The place of the value at `path`, or of the nearest one above it that is written."""
        # A finding and its fix both ask.
        if path not in self._places:
            self._places[path] = self._follow(path)
        return self._places[path]

    def _follow(self, path: KeyPath) -> Place:
        node, (start, end) = self.data, self.root
        key = alias = key_alias = None
        is_exact = True
        for step in path:
            if type(node) is dict and step in node:
                at = 4 * self._index_of(node, step)
                *key, start, end = self.offsets[id(node)][at : at + 4]
                alias = alias or self.merged.get((id(node), step))
            elif type(node) is list and type(step) is int and step < len(node):
                key, (start, end) = None, self.offsets[id(node)][2 * step : 2 * step + 2]
            else:
                is_exact = False
                break
            node, key_alias = node[step], alias
            if start in self.aliases and end == self.aliases[start].span.end:
                alias = alias or self.aliases[start]
                start, end = self.aliases[start].target
        value = self._bare(start, end)
        style = _style(node, self.text[value.start] if value.start < end else "")
        return Place(Span(*key) if key else None, value, style, alias, key_alias, is_exact)

    def scalars(self) -> Iterator[tuple[KeyPath, bool, Span]]:
        """Each scalar's path, whether it is a key, and its span without any anchor or tag."""
        for path, is_key, start, end in self.walk((), self.data):
            yield path, is_key, self._bare(start, end)

    def walk(self, path: KeyPath, node: object) -> Iterator[tuple[KeyPath, bool, int, int]]:
        """Each scalar below a node: its path, whether it is a key, and its offsets."""
        if not isinstance(node, dict | list):
            return
        offsets = iter(self.offsets[id(node)])
        for step, child in node.items() if isinstance(node, dict) else enumerate(node):
            if isinstance(node, dict):
                yield (*path, step), True, next(offsets), next(offsets)
            start, end = next(offsets), next(offsets)
            if isinstance(child, dict | list):
                yield from self.walk((*path, step), child)
            else:
                alias = self.aliases.get(start)
                yield (*path, step), False, *(alias.target if alias else (start, end))

    def scalar_spans(self) -> set[Span]:
        """Where a `#` is text and starts no comment."""
        spans = set()
        for _, _, span in self.scalars():
            header = _BLOCK_HEADER.match(self.text, *span)
            spans.add(Span(header.end(), span.end) if header else span)
        return spans

    def _index_of(self, mapping: dict[str, Any], key: str | int) -> int:
        if id(mapping) not in self._key_indexes:
            self._key_indexes[id(mapping)] = {key: index for index, key in enumerate(mapping)}
        return self._key_indexes[id(mapping)][key]

    def _bare(self, start: int, end: int) -> Span:
        """A value's span without its anchor and tag."""
        properties = _PROPERTIES.match(self.text, start, end)
        return Span(properties.end() if properties else start, end)


def _style(node: object, first_character: str) -> str:
    if isinstance(node, dict | list):
        return first_character if first_character in ("[", "{") else "block"
    return first_character if first_character in ("'", '"', "|", ">") else ""
