"""The models as a tree of keys, for everything that suggests, explains or places a key."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple, get_args, get_origin

from benchlint.core.source import KeyPath
from benchlint.spec.models import ROOT_KEYS, Block, Spec
from benchlint.spec.vocabulary import WORDS


class Key(NamedTuple):
    name: str
    description: str
    is_ours: bool
    words: list[str]
    # The model of the value, or of its items.
    block: type[Block] | None
    is_list: bool
    # A mapping whose keys the author chooses.
    is_free_mapping: bool
    is_flag: bool
    # True for a list, and for a key that takes either one value or a list.
    may_be_list: bool

    @property
    def inner_keys(self) -> dict[str, "Key"]:
        """The keys that its value, or each of its items, may have."""
        return keys_of(self.block) if self.block else {}


def _parts(annotation: Any) -> Iterator[Any]:
    yield get_origin(annotation) or annotation
    for argument in get_args(annotation):
        yield from _parts(argument)


@cache
def keys_of(block: type[Block]) -> dict[str, Key]:
    keys = {}
    for name, field in block.model_fields.items():
        parts = list(_parts(field.annotation))
        extra: Any = field.json_schema_extra
        inner = next((p for p in parts if isinstance(p, type) and issubclass(p, Block)), None)
        keys[name] = Key(
            name,
            field.description or "",
            extra["ours"],
            WORDS.get(extra["words"], []),
            inner,
            is_list=parts[0] is list,
            is_free_mapping=parts[0] is dict,
            is_flag=parts[0] is bool,
            may_be_list=list in parts,
        )
    return keys


def keys_below(root: str) -> dict[str, Key]:
    """The keys of `robustness` or `metrology`."""
    return keys_of(Spec)[root].inner_keys


def from_root_key(path: KeyPath) -> KeyPath:
    """A path as if its block stood at the top level: `tasks[0].robustness.x` is `robustness.x`."""
    start = next((at for at, step in enumerate(path) if step in ROOT_KEYS), 0)
    return path if is_free(path[:1]) else path[start:]


def block_at(path: KeyPath) -> type[Block] | None:
    """The model whose keys stand in the mapping at a path. Indexes are passed over."""
    block: type[Block] | None = Spec
    for step in path:
        if block and isinstance(step, str):
            key = keys_of(block).get(step)
            block = key.block if key else None
    return block


def key_at(path: KeyPath) -> Key | None:
    """The key that holds the value, or the list item, at a path."""
    names = [step for step in path if isinstance(step, str)]
    block = block_at(tuple(names[:-1]))
    return keys_of(block).get(names[-1]) if block and names else None


def every_key(block: type[Block] = Spec, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Key]]:
    """Each key with the path of its mapping. Index 0 stands for any item of a list."""
    for key in keys_of(block).values():
        yield path, key
        if key.block:
            yield from every_key(key.block, (*path, key.name, *([0] if key.is_list else [])))


def is_free(path: KeyPath) -> bool:
    """Whether a path is at or below a key that starts with `x-`, which is the author's own."""
    return any(isinstance(step, str) and step.startswith("x-") for step in path)
