"""Finds the faults in an expression that show without running it, such as a wrong type."""

from collections.abc import Mapping

from benchlint.core.phrases import count, show
from benchlint.core.spelling import did_you_mean
from benchlint.expr.functions import (
    ANY,
    BOOLEAN,
    CONDITIONS,
    CONTAINER,
    LIST,
    NUMBER,
    TEXT,
    Function,
    Kind,
)
from benchlint.expr.parser import ABOUT_THE_NODE
from benchlint.expr.syntax import ExpressionError, Node

_ORDERED = Kind("a number or text", (int, float, str))
_LITERALS = {bool: BOOLEAN, int: NUMBER, float: NUMBER, str: TEXT}
_NULL = Kind("null", ())
_REFERENCES = ("root", "self", "name", "variable", "field", "index", "call")


def kind_of(node: Node, functions: Mapping[str, Function]) -> Kind:
    """Return the kind of value that a node gives, as far as can be told without running it."""
    if node.kind == "literal":
        return _LITERALS.get(type(node.value), _NULL)
    if node.kind == "call":
        return functions[node.value].returns
    if node.kind in ("and", "or", "not", "compare", "has"):
        return BOOLEAN
    return {"compute": NUMBER, "list": LIST, "each": LIST}.get(node.kind, ANY)


def check(node: Node, functions: Mapping[str, Function], wanted: Kind = ANY) -> None:
    """Raise ExpressionError if a node cannot give the `wanted` kind, or misuses its operands."""
    children = node.children
    if node.kind == "call":
        kinds = _parameters_of(node, functions)
    elif node.kind in ("and", "or", "not"):
        kinds = (BOOLEAN,) * len(children)
    elif node.kind == "compare":
        ordered = (ANY, ANY) if node.value in ("==", "!=") else (_ORDERED, _ORDERED)
        kinds = (ANY, CONTAINER) if node.value.endswith("in") else ordered
    else:
        kinds = {
            "compute": (NUMBER, NUMBER),
            "choice": (BOOLEAN, wanted, wanted),
            "each": (BOOLEAN if wanted is CONDITIONS else ANY, LIST, BOOLEAN),
            "variable": (),
        }.get(node.kind, (ANY,) * len(children))
    for child, kind in zip(children, kinds, strict=False):
        # A branch of `? :` may be null whatever is wanted, which means that it has no value.
        if not (node.kind == "choice" and child.kind == "literal" and child.value is None):
            check(child, functions, kind)
    found = kind_of(node, functions)
    if not (wanted.types is None or found.types is None or set(found.types) & set(wanted.types)):
        message = f"{show(node.text)} is {found.name}, but {wanted.name} is needed here"
        raise ExpressionError.at(node, message)
    if wanted.fault_in:
        is_literal = node.kind == "literal"
        if fault := wanted.fault_in(node.value) if is_literal else f"{wanted.name} is needed here":
            raise ExpressionError.at(node, fault)


def _parameters_of(call: Node, functions: Mapping[str, Function]) -> tuple[Kind, ...]:
    """Return what a call's function takes. Raise ExpressionError if the call cannot be made."""
    name = call.value
    if name not in functions:
        help = did_you_mean(name, [*functions, "has_key", "has_keys"])
        raise ExpressionError(f"there is no function {show(name)}", call.start, len(name), help)
    parameters = functions[name].parameters
    if len(call.children) != len(parameters):
        required = parameters[1:] if name in ABOUT_THE_NODE else parameters
        message = f"`{name}` takes {count(len(required), 'argument')}, but has {len(call.children)}"
        kinds = "; ".join(kind.name for kind in required)
        raise ExpressionError.at(call, message, f"it takes {kinds}" if kinds else None)
    if name == "exists" and call.children[0].kind not in _REFERENCES:
        raise ExpressionError.at(call, "`exists` takes a path", "write it bare: `exists($.a.b)`")
    return parameters
