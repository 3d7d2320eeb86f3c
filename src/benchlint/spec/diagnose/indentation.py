"""Restores lost indentation from the models: keys that stand beside their block, not below it.

It works on the text, because text that a web page has flattened often does not parse.
"""

import re
from dataclasses import dataclass, field

from benchlint.core.findings import Fix, Problem
from benchlint.core.limits import MAX_DEPTH
from benchlint.core.patterns import regex
from benchlint.core.phrases import name_of
from benchlint.core.source import Edit, KeyPath, Span
from benchlint.spec.models import ROOT_KEYS, Spec
from benchlint.spec.shape import Key, block_at, from_root_key, key_at, keys_of

# A key with no value, and then another key in the same column. Few files have one.
_EMPTY_KEY = regex(
    r"[\r\n]( *+)(?:-( ++))?\w++:(?:[ \t]*+(?:#[^\r\n]*+)?[\r\n])+?\1(?(2) \2)[\w-]++:"
)
_LINE = regex(
    r"(?<![^\r\n])(?P<indent> *+)(?=[^\r\n])(?P<dashes>(?:- +)*)"
    r"(?:(?P<name>[^\s:#\[{]+):(?P<rest>[^\r\n]*))?"
)
_NO_VALUE = regex(r"\s*(?:&\S+\s*)?(?:#|\Z)")
_STEP = 2
# A task may have these keys itself, so beside an empty block they do not show lost indentation.
_COMMON_NAMES = {"metrics", "performance"}


class _Line:
    def __init__(self, match: re.Match[str]) -> None:
        text = match.string
        self.start = match.start()
        self.indent = len(match["indent"])
        self.dashes: str = match["dashes"]
        self.key_column = self.indent + len(self.dashes)
        # The key that the line starts with, after any dashes, and whether a value follows it.
        self.name: str | None = match["name"]
        self.has_value = self.name is not None and not _NO_VALUE.match(match["rest"])
        # What follows the dashes is a mapping, with or without braces.
        self.is_mapping = self.name is not None or text.startswith("{", match.end("dashes"))
        self.is_comment = text.startswith("#", match.end("indent"))
        # `---` or `...`, between documents.
        self.is_marker = text.startswith(("---", "..."), self.start)


def lost_indentation(text: str) -> Problem | None:
    """A problem at the first block whose keys stand beside it, with a fix for all such blocks."""
    if not _EMPTY_KEY.search("\n" + text):
        return None
    lines = list(map(_Line, _LINE.finditer(text)))
    indenter, parents = _Indenter(), _Parents()
    first: tuple[_Line, KeyPath] | None = None
    at = 0
    while at < len(lines):
        line, at = lines[at], at + 1
        path = parents.path_of(line)
        if path and not line.has_value and (key := _block_key(path)):
            flat = _lines_beside(lines, at, path)
            if _has_keys_of(key, path, flat, line.key_column):
                first = first or (line, path)
                at += indenter.indent(key, flat, line.key_column)
    if not first:
        return None
    line, path = first
    start = line.start + line.key_column
    return Problem(
        "SPEC.LOST_INDENT",
        f"{name_of(path)} is empty because its keys are not indented below it",
        Span(start, start + len(line.name or "")),
        "add spaces before the lines that belong to it; copying from a web page often loses them",
        path,
        Fix("Restore the indentation", tuple(indenter.edits), indenter.is_certain),
    )


class _Parents:
    """Follows the keys and list items that enclose each line."""

    def __init__(self) -> None:
        self._steps: list[tuple[int, str | int]] = []
        # Lines deeper than this column go on with a value, such as a block of text.
        self._value_column: int | None = None

    def path_of(self, line: _Line) -> KeyPath | None:
        """The path of the line's key, if it has one. Lines must come in order."""
        if line.is_comment or (self._value_column is not None and line.indent > self._value_column):
            return None
        if line.is_marker:
            self._steps.clear()
        for dash in re.finditer("-", line.dashes):
            column = line.indent + dash.start()
            self._close_from(column + 1)
            last_column, last = self._steps[-1] if self._steps else (-1, "")
            if last_column == column and isinstance(last, int):
                self._steps[-1] = column, last + 1
            else:
                self._steps.append((column, 0))
        if line.name is None:
            self._value_column = line.indent if line.dashes else None
            return None
        self._value_column = line.key_column if line.has_value else None
        self._close_from(line.key_column)
        self._steps.append((line.key_column, line.name))
        return tuple(step for _, step in self._steps[: MAX_DEPTH + 1])

    def _close_from(self, column: int) -> None:
        while self._steps and self._steps[-1][0] >= column:
            self._steps.pop()


def _block_key(path: KeyPath) -> Key | None:
    """Our key at a path of the document, if it holds keys of its own."""
    path = from_root_key(path)
    key = key_at(path) if path[0] in ROOT_KEYS else None
    return key if key and key.block and not key.is_list else None


def _lines_beside(lines: list[_Line], start: int, path: KeyPath) -> list[_Line]:
    """The lines after a block's key, up to the end of its parent or the next key of that."""
    column, parent = lines[start - 1].key_column, from_root_key(path)[:-1]
    siblings = keys_of(block_at(parent) or Spec) if parent else ROOT_KEYS
    for end in range(start, len(lines)):
        line = lines[end]
        is_sibling = line.indent == column and not line.dashes and line.name in siblings
        if line.is_marker or is_sibling or (line.indent < column and not line.is_comment):
            return lines[start:end]
    return lines[start:]


def _has_keys_of(key: Key, path: KeyPath, lines: list[_Line], column: int) -> bool:
    """Whether the lines start with one of the block's keys, in the block's own column."""
    first = next((line for line in lines if not line.is_comment), None)
    own = key.inner_keys
    if not first or first.dashes or first.indent != column or first.name not in own:
        return False
    names = {line.name for line in lines if line.indent == column}
    is_embedded_root = len(path) > 1 and key.name in ROOT_KEYS
    return not is_embedded_root or bool((names & own.keys()) - _COMMON_NAMES)


@dataclass(eq=False)
class _OpenKey:
    """A key whose value may go on in the next lines. `key` is None if it is not one of ours."""

    key: Key | None
    # The column of its keys or its dashes, from the block's own key.
    column: int
    seen: set[str] = field(default_factory=set)
    in_item: bool = False

    def takes_item(self, line: _Line) -> bool:
        if self.key is None:
            return True
        has_own_keys = bool(self.seen) and not self.in_item
        return self.key.may_be_list and not has_own_keys and line.is_mapping == bool(self.key.block)

    @property
    def takes_keys(self) -> bool:
        return self.key is None or self.in_item or not self.key.is_list

    @property
    def is_free(self) -> bool:
        """Whether it is one of ours that holds keys of the author's choosing."""
        return self.key is not None and self.key.is_free_mapping

    def inner_key(self, name: str) -> Key | None:
        return self.key and self.key.inner_keys.get(name)

    def is_home_of(self, name: str) -> bool:
        return self.takes_keys and self.inner_key(name) is not None and name not in self.seen


class _Indenter:
    def __init__(self) -> None:
        self.edits: list[Edit] = []
        # False once a line could have been indented in two ways.
        self.is_certain = True
        self._open: list[_OpenKey] = []

    def indent(self, key: Key, lines: list[_Line], column: int) -> int:
        """Indent the lines that belong below a key in `column`, and return how many they are."""
        self._open = [_OpenKey(key, _STEP)]
        # Past the last key of ours, a key that we do not know is taken to be the host file's.
        known = _all_names_below(key) - {"name"}
        last_ours = max(at for at, line in enumerate(lines) if at == 0 or line.name in known)
        spaces = _STEP
        for at, line in enumerate(lines):
            if line.indent == column and not line.is_comment:
                wanted = self._spaces_for(line, may_be_hosts=at > last_ours)
                # Past the limit the text is refused, and each further level only adds spaces.
                if wanted is None or len(self._open) > MAX_DEPTH + 1:
                    self.is_certain = False
                    return at
                spaces = wanted
            self.edits.append(Edit(line.start, line.start, " " * spaces))
        return len(lines)

    def _spaces_for(self, line: _Line, *, may_be_hosts: bool) -> int | None:
        """The spaces that a line has lost, or None if it is past the end of the block."""
        name = line.name
        if line.dashes:
            owner = self._reopen([each for each in self._open if each.takes_item(line)])
            # After `- - a`, a flush-left `- b` may be an item of either list.
            self.is_certain &= line.dashes.count("-") == 1
            owner.seen, owner.in_item = set(), name is not None
            spaces = owner.column
        elif name is None:
            # The rest of something in brackets.
            return self._open[-1].column + _STEP
        else:
            homes = [each for each in self._open if each.is_home_of(name)]
            if may_be_hosts and not homes and not any(each.is_free for each in self._open):
                return None
            # A limit after an override may be part of it, and a host's key may be a symbol's name.
            if len(homes) > 1 or (may_be_hosts and self._open[-1].seen):
                self.is_certain = False
            owner = self._reopen(homes)
            spaces = owner.column + (_STEP if owner.in_item else 0)
        if name is not None:
            owner.seen.add(name)
            if not line.has_value:
                inner = owner.inner_key(name)
                self._open.append(_OpenKey(inner, spaces + len(line.dashes) + _STEP))
        return spaces

    def _reopen(self, candidates: list[_OpenKey]) -> _OpenKey:
        """Close what is inside the last candidate or, as a guess, the last key that takes keys."""
        if not candidates:
            self.is_certain &= self._open[-1].is_free
            candidates = [each for each in self._open if each.takes_keys]
        del self._open[self._open.index(candidates[-1]) + 1 :]
        return self._open[-1]


def _all_names_below(key: Key) -> set[str]:
    return set(key.inner_keys).union(*map(_all_names_below, key.inner_keys.values()))
