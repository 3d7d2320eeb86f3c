"""Which text of a file is part of our blocks, and which belongs to the file around them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property

from benchlint.core.patterns import regex
from benchlint.core.source import Edit, KeyPath, Span, span_holding
from benchlint.document.tree import Document
from benchlint.spec.hosts import find_hosts, near_root
from benchlint.spec.shape import is_free

# Whether a scalar is in one of our blocks, and the keys that lead to it.
_Use = tuple[bool, KeyPath]
# A word that starts with `x-`. Looking behind comes last, which lets the search skip to each `x-`.
_FREE_KEY = regex(r"x-(?<!\wx-)")


class Ownership:
    """Aliases can put one piece of text in several places, so each scalar has a set of uses."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents = documents

    def is_ours(self, offset: int) -> bool:
        """Whether our blocks use the scalar at an offset or, between scalars, the one before."""
        return any(is_ours for is_ours, _ in self._uses_at(offset))

    def is_only_ours(self, offset: int) -> bool:
        """Like `is_ours`, but false if the file also uses that scalar outside our blocks."""
        if span_holding(self._plain_blocks, offset):
            return True
        return all(is_ours for is_ours, _ in self._uses_at(offset))

    def has_one_use(self, edit: Edit) -> bool:
        """Whether the scalars in an edit stand under the same keys wherever aliases repeat them."""
        low, high = bisect_left(self._starts, edit.start), bisect_left(self._starts, edit.end)
        return low < high and all(len(self._uses[start]) == 1 for start in self._starts[low:high])

    def _uses_at(self, offset: int) -> set[_Use]:
        at = max(bisect_right(self._starts, offset) - 1, 0)
        return self._uses[self._starts[at]] if self._starts else {(False, ())}

    @cached_property
    def _plain_blocks(self) -> list[Span]:
        """The blocks with nothing shared and no key of the author's own, which need no walk."""
        return sorted(
            document.locate(root).value
            for document in self._documents
            if not document.aliases and not _FREE_KEY.search(document.text, *document.root)
            for root in _roots_of(document)
        )

    @cached_property
    def _starts(self) -> list[int]:
        return sorted(self._uses)

    @cached_property
    def _uses(self) -> dict[int, set[_Use]]:
        """Where a scalar starts → its uses."""
        uses: dict[int, set[_Use]] = {}
        for document in self._documents:
            roots = _roots_of(document)
            depths = {len(root) for root in roots}
            for path, _, span in document.scalars():
                depth = next((depth for depth in depths if path[:depth] in roots), None)
                keys = tuple(step for step in path[(depth or 1) - 1 :] if isinstance(step, str))
                use = (False, path) if depth is None or is_free(keys) else (True, keys)
                uses.setdefault(span.start, set()).add(use)
        return uses


def _roots_of(document: Document) -> set[KeyPath]:
    """The path of each `robustness` and `metrology` that is checked."""
    hosts = {outer for host in find_hosts(document.data) for outer in host.outwards}
    return {
        (*host.path, name)
        for host in hosts
        for name in host.mapping
        if (root := near_root(name))
        and (name == root or root not in host.mapping)
        and (root == "metrology" or host.has_block)
    }
