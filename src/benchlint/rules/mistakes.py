"""Checks what a rule file says, and finds every mistake in it."""

from collections.abc import Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

from pydantic_core import ValidationError

from benchlint.core.errors import BenchlintError
from benchlint.core.patterns import regex
from benchlint.core.phrases import describe, listing, name_of, show
from benchlint.core.source import KeyPath
from benchlint.core.spelling import near_misses
from benchlint.core.strict import Mistake, mistakes_in
from benchlint.expr.checker import check
from benchlint.expr.functions import ANY, BOOLEAN, Kind
from benchlint.expr.parser import parse
from benchlint.expr.syntax import ExpressionError, Node
from benchlint.expr.template import parse_template
from benchlint.rules.definition import Definition
from benchlint.rules.rule import COMPILER
from benchlint.rules.schema import RuleModel
from benchlint.rules.selector import plain_steps
from benchlint.rules.shorthands import expanded
from benchlint.spec.hosts import RULE_LISTS
from benchlint.spec.shape import block_at, is_free, key_at, keys_of

_CHECKLIST_ITEMS = range(1, 6)
_ID = regex(r"\w[\w.:/-]{0,99}")

# The keyword arguments of each `Rule`, by its id.
Definitions = dict[str, dict[str, Any]]


class BadExpression(NamedTuple):
    path: KeyPath
    text: str
    error: ExpressionError


_Mistakes = Iterator[Mistake | BadExpression]


def mistakes_in_file(data: object, definitions: Definitions) -> _Mistakes:
    """Yield the mistakes in a document of a rule file, and add its rules to `definitions`."""
    if not isinstance(data, dict):
        return
    # What the top of the file says for each of its rules.
    shared = {"checklist": _as_items(data["checklist"])} if "checklist" in data else {}
    for key, value in data.items():
        if key == "checklist":
            yield from _in_checklist((key,), value)
        elif key not in RULE_LISTS:
            for guess in near_misses(key, [*RULE_LISTS, "checklist"]):
                help = f"did you mean `{guess}`?"
                yield Mistake((key,), f"unknown key {show(key)}", help, is_about_key=True)
        elif not isinstance(value, list):
            yield Mistake((key,), f"`{key}` must be a list, but it is {describe(value)}")
        else:
            for index, rule in enumerate(value):
                yield from _in_rule((key, index), rule, shared, definitions)


def _in_rule(
    path: KeyPath, written: Any, shared: dict[str, Any], definitions: Definitions
) -> _Mistakes:
    try:
        if isinstance(written, dict):
            written = expanded({key: written[key] for key in written if not is_free((key,))})
        given = RuleModel.model_validate(written).model_dump(exclude_unset=True, exclude_none=True)
    except BenchlintError as error:
        shorthand = "spelt_like" if "spelt_like" in written else "one_of"
        yield Mistake((*path, shorthand), error.message, error.help)
        return
    except ValidationError as failure:
        yield from mistakes_in(RuleModel, failure, path)
        return
    rule = Definition(**given)
    needed = () if rule.native else ("when", "assert")
    if absent := [key for key in needed if written.get(key) in (None, "", [])]:
        yield Mistake(path, f"the rule is missing {listing(absent, 'and')}")
        return
    if not _ID.fullmatch(rule.id):
        help = "use letters, digits, `.`, `_` and `-`, as in `TEAM.MIN_STEPS`"
        yield Mistake((*path, "id"), f"{show(rule.id)} cannot be a rule's id", help)
    elif rule.id in definitions:
        yield Mistake((*path, "id"), f"another rule has the id {show(rule.id)}")
    for index, selector in enumerate(rule.when):
        yield from _in_selector((*path, "when", index), selector)
    try:
        rule.let = _in_order_of_use(rule.let)
    except CycleError as cycle:
        names = cycle.args[1][1:]
        message = f"{listing(names, 'and')} are defined by one another"
        yield Mistake((*path, "let", names[0]), message, is_about_key=True)
    uses: set[str] = set()
    yield from _in_expressions(path, rule, uses)
    yield from _in_checklist((*path, "checklist"), rule.checklist)
    definitions[rule.id] = shared | given | {"let": rule.let, "uses": sorted(uses)}


def _in_checklist(path: KeyPath, items: object) -> _Mistakes:
    for item in _as_items(items):
        if type(item) is not int or item not in _CHECKLIST_ITEMS:
            message = f"the checklist has no item {show(item)}"
            yield Mistake(path, message, "its items are numbered from 1 to 5")


def _in_selector(path: KeyPath, selector: str) -> _Mistakes:
    try:
        steps, _ = plain_steps(selector)
    except BenchlintError as error:
        yield Mistake(path, error.message, error.help)
        return
    walked: KeyPath = ()
    for names in steps:
        block, key = block_at(walked), key_at(walked)
        is_list = key and key.is_list and isinstance(walked[-1], str)
        known = keys_of(block) if block else {}
        for name in names or ():
            if name not in known and (guesses := near_misses(name, known)):
                message = f"specs have no key {show(name)} there, so this would match nothing"
                yield Mistake(path, message, f"did you mean `{guesses[0]}`?")
        if names and is_list:
            message = f"{name_of(walked)} is a list, so this would match nothing"
            yield Mistake(path, message, f"write `{walked[-1]}[*].{names[0]}`")
        if not names and not is_list:
            return
        walked = (*walked, names[0] if names else 0)


def _in_expressions(path: KeyPath, rule: Definition, uses: set[str]) -> _Mistakes:
    """Check each expression, and add what `if` and `assert` use to `uses`."""
    names: dict[str, Node] = {}
    fix = rule.fix or {}

    def checked(text: str, wanted: Kind = ANY) -> Node:
        tree = parse(text, names)
        check(tree, COMPILER.functions, wanted)
        return tree

    texts: dict[KeyPath, str] = {
        **{("let", name): text for name, text in rule.let.items()},
        ("if",): rule.guard or "true",
        ("assert",): rule.assertion or "true",
        ("at",): rule.at or "value",
        ("message",): rule.message,
        ("help",): rule.help,
        ("fix", "value"): fix.get("value", "null"),
        ("fix", "safe"): fix.get("safe") or "false",
    }
    for steps, text in texts.items():
        try:
            match steps:
                case ("let", str(name)):
                    names[name] = checked(text)
                case ("if" | "assert",):
                    uses.update(_used_by(checked(text, BOOLEAN)))
                case ("message" | "help",):
                    parse_template(text, checked)
                case _:
                    checked(text, BOOLEAN if steps == ("fix", "safe") else ANY)
        except ExpressionError as error:
            yield BadExpression((*path, *steps), text, error)


def _used_by(tree: Node) -> Iterator[str]:
    """Yield the functions that an expression calls, and `$` where it reads from the top."""
    for node in tree.descendants():
        if node.function:
            yield node.function
        elif node.kind == "root" or (node.kind == "has" and "$" in "".join(node.value)):
            yield "$"


def _as_items(items: object) -> list[object]:
    return items if isinstance(items, list) else [items]


def _in_order_of_use(let: dict[str, str]) -> dict[str, str]:
    """Sort names to follow those that they use. In its own definition, a name is a field."""
    uses: dict[str, list[str]] = {name: [] for name in let}
    for name, text in let.items():
        with suppress(ExpressionError):
            words = (node.value for node in parse(text).descendants() if node.kind == "name")
            uses[name] = [word for word in words if word in let and word != name]
    return {name: let[name] for name in TopologicalSorter(uses).static_order()}
