"""Finds the `robustness` blocks of a document, at any depth, and the mappings that enclose them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any

from benchlint.core.source import KeyPath
from benchlint.core.spelling import near_misses, skeleton
from benchlint.core.values import INVALID, Tagged
from benchlint.spec.models import ROOT_KEYS
from benchlint.spec.shape import Key, is_free, keys_below

_OTHER_SCIENCES = ("meteorology", "petrology")
# The rules in a rule file carry examples, which are specs that are often meant to fail.
RULE_LISTS = ("lint_rules", "rules")


@dataclass(eq=False, repr=False)
class Host:
    """A mapping of the file's own, such as a task or the top level, that may hold our keys."""

    path: KeyPath
    mapping: dict[str, Any]
    outer: "Host | None"
    # Its `robustness`, even if misspelt, is a spec and not some other thing of that name.
    has_block: bool

    @property
    def outwards(self) -> list["Host"]:
        """This mapping and those that enclose it, nearest first."""
        return [self, *self.outer.outwards] if self.outer else [self]

    @property
    def metrology_host(self) -> "Host | None":
        """The nearest mapping that has a `metrology`, even a misspelt one."""
        # Not cached: a host that referred to itself would keep its whole document in memory.
        return self if self._has_metrology else self.outer and self.outer.metrology_host

    @cached_property
    def directions(self) -> dict[str, list[bool]]:
        """The skeleton of each name in its own `metrics` → what `higher_is_better` is set to."""
        metrics = self.mapping.get("metrics")
        entries: Iterable[tuple[object, object]] = ()
        if type(metrics) is dict:
            entries = metrics.items()
        elif type(metrics) is list:
            entries = ((e.get("name", e.get("id")), e) for e in metrics if type(e) is dict)
        found: dict[str, list[bool]] = {}
        for name, entry in entries:
            direction = entry.get("higher_is_better") if type(entry) is dict else None
            if type(name) is str and type(direction) is bool:
                found.setdefault(skeleton(name), []).append(direction)
        return found

    @cached_property
    def _has_metrology(self) -> bool:
        return "metrology" in self.mapping or _has_misspelt(self.mapping, "metrology")


def find_hosts(data: object) -> list[Host]:
    """The mappings that hold a `robustness` block or, failing that, a top level with `metrology`.

    The list is empty if the document is not a spec.
    """
    if not isinstance(data, dict):
        return list(_hosts_below(data, (), None)) if isinstance(data, list) else []
    top = Host((), data, None, "robustness" in data or _has_misspelt(data, "robustness"))
    hosts = [*([top] if top.has_block else []), *_hosts_below(data, (), top)]
    return hosts or ([top] if top.metrology_host else [])


def _hosts_below(node: Any, path: KeyPath, outer: Host | None) -> Iterator[Host]:
    """The hosts inside a list or mapping. `outer` is that mapping, or the one around the list."""
    for step, child in node.items() if type(node) is dict else enumerate(node):
        if type(child) is not dict and type(child) is not list:
            continue
        is_beside_block = outer and outer.has_block
        if step == "robustness" and is_beside_block:
            continue
        # In a mapping of tasks, `x-ray` is a task. Beside a block or at the top, it is a template.
        if (is_beside_block or not path) and is_free((step,)):
            continue
        if step == "examples" and len(path) == 2 and path[0] in RULE_LISTS:
            continue
        host = outer
        if type(child) is dict:
            host = Host((*path, step), child, outer, _has_embedded_block(child))
            if host.has_block:
                yield host
        yield from _hosts_below(child, (*path, step), host)


def _has_embedded_block(mapping: dict[str, Any]) -> bool:
    if "robustness" not in mapping:
        return _has_misspelt(mapping, "robustness")
    block = mapping["robustness"]
    if block is INVALID or isinstance(block, Tagged):
        # It was set twice, or is `!include`d. Skipping it would let an unread spec pass.
        return True
    # A stray dash makes the block a list.
    return any(map(_is_robustness, block if isinstance(block, list) else [block]))


def _is_robustness(block: object) -> bool:
    """Whether a value holds one of the chapter's keys, or a misspelt one above keys of ours."""
    if not isinstance(block, dict):
        return False
    keys = chapter_keys()
    return not keys.keys().isdisjoint(block) or any(
        is_shaped_like(keys[guess], value)
        for name, value in block.items()
        if isinstance(value, dict | list)
        for guess in near_misses(name, keys)
    )


def _has_misspelt(mapping: dict[str, Any], root: str) -> bool:
    return any(
        misspells(name, value, root) for name, value in mapping.items() if type(value) is dict
    )


def misspells(name: str, value: object, root: str) -> bool:
    """Whether a key is a near miss of a root key, and holds keys that belong under that one."""
    if type(value) is not dict or keys_below(root).keys().isdisjoint(value):
        return False
    return near_root(name) == root


@lru_cache(maxsize=1024)
def near_root(name: str) -> str | None:
    """The root key that a name is, or may be a misspelling of."""
    is_own = name.lower() in _OTHER_SCIENCES or is_free((name,))
    return None if is_own else next(iter(near_misses(name, ROOT_KEYS)), None)


def is_shaped_like(key: Key, value: object) -> bool:
    """Whether most keys of a value are those of our `key`, with lists where we have lists."""
    mapping = value[0] if key.may_be_list and isinstance(value, list) and value else value
    if not isinstance(mapping, dict):
        return False
    keys = key.inner_keys
    # The items of almost any list have a `name`, so that key shows nothing.
    names = [name for name in mapping if name != "name" and not is_free((name,))]
    ours = [n for n in names if n in keys and (isinstance(mapping[n], list) or not keys[n].is_list)]
    return 2 * len(ours) > len(names)


@cache
def chapter_keys() -> dict[str, Key]:
    """The keys of `robustness` that the chapter defines."""
    return {name: key for name, key in keys_below("robustness").items() if not key.is_ours}
