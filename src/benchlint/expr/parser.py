"""Parses an expression into a tree. The operators, from the one that binds least:

choice ? :   or   and   not   comparisons   + -   * /   unary -   .field [index] call
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from benchlint.core.patterns import regex
from benchlint.core.phrases import show
from benchlint.expr.syntax import ExpressionError, Node

_TOKEN = regex(
    r"""(?P<number>(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    |(?P<word>[^\W\d]\w*)
    |(?P<text>'[^']*'|"[^"]*")
    |(?P<sign>[=!<>]=|&&|\|\||\S)""",
    re.VERBOSE,
)
_BARE_PATH = regex(r"(?:\$\.)?[\w-]+(?:\.[\w-]+|\[[0-9]+\])*")
_CONSTANTS = {"true": True, "false": False, "null": None}
_KEYWORDS = {"and", "or", "not", "in", "for", "if"}
_COMPARISONS = {"==", "!=", "<", "<=", ">", ">=", "in"}
_ARITHMETIC = {"+": 1, "-": 1, "*": 2, "/": 2}
_OUR_SPELLINGS = {
    "&&": "and",
    "||": "or",
    "!": "not",
    "=": "==",
    "@": "value",
    "AND": "and",
    "OR": "or",
    "True": "true",
    "False": "false",
    "None": "null",
    "≥": ">=",
    "≤": "<=",
    "is": "==",
}
# The first of their two arguments may be left out, and is then `value`.
ABOUT_THE_NODE = ("matches", "contains_any")
_MOST_NESTING = 32
_DEEPEST_TREE = 4 * _MOST_NESTING
_MOST_NODES = 10_000


class _Token(NamedTuple):
    kind: str
    text: str
    start: int


def parse(text: str, names: Mapping[str, Node] | None = None) -> Node:
    """Return the tree of an expression, with each of `names` replaced by its own tree."""
    tree = bind(unbound(text), names or {})
    if names or len(text) > _DEEPEST_TREE:
        _refuse_if_huge(tree)
    return tree


def unbound(text: str) -> Node:
    """Return the tree of an expression, in which every name is read as a field."""
    parser = _Parser(text)
    tree = parser.expression()
    if parser.next.kind != "end":
        raise parser.unexpected("an operator")
    return tree


def bind(node: Node, names: Mapping[str, Node]) -> Node:
    """Return a tree in which `names` and the variables of loops are no longer read as fields."""
    if node.kind == "name":
        return names.get(node.value, node)
    if not node.children or not (names or "for" in node.text):
        return node
    if node.kind != "each":
        children = tuple([bind(child, names) for child in node.children])
        if children == node.children:
            return node
        return Node(node.kind, node.value, children, node.text, node.start)
    result, items, *condition = node.children
    items = bind(items, names)
    # Two loops may give their variables one name, as when `let` puts one inside the other.
    name, slot = node.value, f"{node.value} of {node.text}"
    inner = {**names, name: Node("variable", slot, (items,), name, node.start)}
    children = (bind(result, inner), items, *(bind(each, inner) for each in condition))
    return Node("each", slot, children, node.text, node.start)


def _refuse_if_huge(tree: Node) -> None:
    """Refuse a tree that is too large or too deep, as `let` names can make a short text."""
    level, size = [tree], 0
    for _ in range(_DEEPEST_TREE):
        size += len(level)
        level = [child for node in level if node.kind != "variable" for child in node.children]
        if not level or size > _MOST_NODES:
            break
    if level:
        raise ExpressionError("the expression is too large", 0, 1, "split it into several rules")


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        tokens = [_Token(m.lastgroup or "", m[0], m.start()) for m in _TOKEN.finditer(text)]
        self.tokens = [_Token("end", "", len(text.rstrip())), *reversed(tokens)]
        self.next = self.tokens.pop()
        self.end = 0
        self.nesting = 0
        # The latest `x for x in xs`. In brackets it is the list itself, not an item of one.
        self.latest_loop: Node | None = None

    def take(self) -> _Token:
        token, self.next = self.next, self.tokens.pop()
        self.end = token.start + len(token.text)
        return token

    def accept(self, text: str) -> bool:
        return self.next.text == text and bool(self.take())

    def expect(self, text: str) -> None:
        if not self.accept(text):
            raise self.unexpected(f"`{text}`")

    def unexpected(self, wanted: str) -> ExpressionError:
        _, text, start = self.next
        found = f"found {show(text)}" if text else "the expression ends"
        help = f"write `{_OUR_SPELLINGS[text]}`" if text in _OUR_SPELLINGS else None
        if text in ("'", '"'):
            return ExpressionError("this quote is never closed", start, 1)
        if text == "*":
            help = "for every item of a list, write `all(item.x > 0 for item in list)`"
        return ExpressionError(f"expected {wanted}, but {found}", start, len(text), help)

    def node(self, start: int, kind: str, value: Any = None, *children: Node) -> Node:
        return Node(kind, value, children, self.text[start : self.end], start)

    def nest(self) -> None:
        self.nesting += 1
        if self.nesting > _MOST_NESTING:
            message = f"the expression nests deeper than {_MOST_NESTING} levels"
            raise ExpressionError(message, self.next.start, 1)

    def expression(self) -> Node:
        start, nesting = self.next.start, self.nesting
        self.nest()
        node = self.joined("or", lambda: self.joined("and", self.negation))
        if self.accept("?"):
            then = self.expression()
            self.expect(":")
            node = self.node(start, "choice", None, node, then, self.expression())
        self.nesting = nesting
        return node

    def joined(self, word: str, operand: Callable[[], Node]) -> Node:
        start, nesting = self.next.start, self.nesting
        operands = [operand()]
        while self.accept(word):
            self.nesting = nesting
            operands.append(operand())
        return operands[0] if len(operands) == 1 else self.node(start, word, None, *operands)

    def negation(self) -> Node:
        start = self.next.start
        if self.accept("not"):
            self.nest()
            return self.node(start, "not", None, self.negation())
        left = self.arithmetic()
        links: list[Node] = []
        while self.next.text in _COMPARISONS or self.next.text == "not":
            operator = self.take().text
            if operator == "not":
                self.expect("in")
                operator = "not in"
            right = self.arithmetic()
            links.append(
                self.node(left.start if links else start, "compare", operator, left, right)
            )
            left = right
        if len(links) > 1:
            return self.node(start, "and", None, *links)
        return links[0] if links else left

    def arithmetic(self, weakest: int = 1) -> Node:
        """Parse operands and the operators between them that bind at least as much as `weakest`."""
        start, nesting = self.next.start, self.nesting
        node = self.signed()
        while (strength := _ARITHMETIC.get(self.next.text, 0)) >= weakest:
            self.nest()
            operator = self.take().text
            node = self.node(start, "compute", operator, node, self.arithmetic(strength + 1))
        self.nesting = nesting
        return node

    def signed(self) -> Node:
        start = self.next.start
        if not self.accept("-"):
            return self.postfix()
        self.nest()
        operand = self.signed()
        if operand.kind == "literal" and type(operand.value) in (int, float):
            return self.node(start, "literal", -operand.value)
        return self.node(start, "compute", "-", Node("literal", 0, (), "0", start), operand)

    def postfix(self) -> Node:
        start, nesting = self.next.start, self.nesting
        node = self.atom()
        while self.next.text in (".", "["):
            self.nest()
            if self.take().text == "[":
                index = self.expression()
                self.expect("]")
                node = self.node(start, "index", None, node, index)
            elif self.next.kind == "word":
                node = self.node(start, "field", self.take().text, node)
            else:
                raise self.unexpected("a key after `.`")
        self.nesting = nesting
        return node

    def atom(self) -> Node:
        kind, text, start = self.next
        if self.accept("("):
            node = self.expression()
            self.expect(")")
            return node
        if self.accept("["):
            items = self.items("]", self.item)
            if len(items) == 1 and items[0] is self.latest_loop:
                return self.node(start, "each", items[0].value, *items[0].children)
            return self.node(start, "list", None, *items)
        if self.accept("$"):
            return self.node(start, "root")
        if kind in ("sign", "end") or text in _KEYWORDS or text in ("True", "False", "None"):
            raise self.unexpected("a value")
        self.take()
        if kind == "number":
            is_whole = text.isdigit() and len(text) < 300
            return self.node(start, "literal", int(text) if is_whole else float(text))
        if kind == "text" or text in _CONSTANTS:
            return self.node(start, "literal", _CONSTANTS.get(text, text[1:-1]))
        if not self.accept("("):
            return self.node(start, "self" if text == "value" else "name", text)
        if text in ("has_key", "has_keys"):
            paths = [path.value for path in self.items(")", self.key_path)]
            if not paths or (text == "has_key" and len(paths) > 1):
                help = "write `has_key(a)` for one key, and `has_keys(a, b)` for several"
                raise ExpressionError(
                    f"`{text}` has the wrong number of keys", start, len(text), help
                )
            return self.node(start, "has", tuple(paths))
        arguments = self.items(")", self.item)
        if text in ABOUT_THE_NODE and len(arguments) == 1:
            arguments.insert(0, Node("self", None, (), "value", start))
        return self.node(start, "call", text, *arguments)

    def items(self, closer: str, item: Callable[[], Node]) -> list[Node]:
        items: list[Node] = []
        while not self.accept(closer):
            items.append(item())
            if self.next.text != closer and not self.accept(","):
                raise self.unexpected(f"`,` or `{closer}`")
        return items

    def item(self) -> Node:
        start = self.next.start
        result = self.expression()
        if not self.accept("for"):
            return result
        name = self.next.text
        if self.next.kind != "word" or name in _KEYWORDS or name in _CONSTANTS or name == "value":
            raise self.unexpected("a new name after `for`")
        self.take()
        self.expect("in")
        parts = [self.expression(), *([self.expression()] if self.accept("if") else [])]
        self.latest_loop = self.node(start, "each", name, result, *parts)
        return self.latest_loop

    def key_path(self) -> Node:
        """Parse an argument of `has_key`. It is not evaluated, so even a bare one may hold `-`."""
        start = self.next.start
        if self.next.kind == "text":
            return self.node(start, "literal", self.take().text[1:-1])
        path = _BARE_PATH.match(self.text, start)
        if not path:
            raise self.unexpected("a key, such as `name` or `significance.alpha`")
        while self.end < path.end():
            self.take()
        return self.node(start, "literal", path[0])
