"""Reads a rule file into checked definitions, and finds every fault in it with its place."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import Any

from pydantic_core import ValidationError

from benchlint.core.errors import BenchlintError
from benchlint.core.files import read_bounded
from benchlint.core.findings import Finding, Problem
from benchlint.core.patterns import regex
from benchlint.core.phrases import describe, listing, name_of, show
from benchlint.core.source import Edit, KeyPath, Span
from benchlint.core.spelling import near_misses
from benchlint.core.strict import mistakes_in
from benchlint.document.loader import decode, load
from benchlint.expr.checker import check
from benchlint.expr.functions import ANY, BOOLEAN, Kind
from benchlint.expr.parser import parse
from benchlint.expr.syntax import ExpressionError, Node
from benchlint.expr.template import parse_template
from benchlint.rules.definition import Definition
from benchlint.rules.errors import SelectorError
from benchlint.rules.rule import COMPILER
from benchlint.rules.schema import RuleModel
from benchlint.rules.selector import plain_steps
from benchlint.rules.shorthands import ShorthandError, expanded
from benchlint.spec.hosts import RULE_LISTS
from benchlint.spec.locator import Locator
from benchlint.spec.models import Block
from benchlint.spec.shape import block_at, keys_of

_CHECKLIST_ITEMS = range(1, 6)
_BROKEN = "RULES.INVALID"
_UNINDENTED_RULE = regex(r"(?m)^- id:.*[\r\n]+when:")
_NON_SPACE = regex(r"\S")
_ID = regex(r"\w[\w.:/-]{0,99}")


def read_definitions(path: str) -> list[dict[str, Any]]:
    """Return the keyword arguments of each `Rule` in a file."""
    source, problem = decode(path, read_bounded(path), path)
    loaded = None if problem else load(source, _lost_indentation(source.text))
    problems = [problem] if problem else []
    definitions: dict[str, dict[str, Any]] = {}
    if loaded:
        problems += (each for each in loaded.problems if each.rule != "YAML.TIGHT_COLON")
        for document in [] if problems else loaded.documents:
            problems += _Reader(Locator(source, document), definitions).read()
    if not problems and not definitions:
        help = "put a list of rules under `rules:` or `lint_rules:`"
        problems.append(Problem(_BROKEN, "the file has no rules", Span(0, 0), help))
    if problems:
        findings = tuple(Finding.of(each, "error", source) for each in problems)
        raise BenchlintError(f"the rules in {path} cannot be used", findings=findings)
    return list(definitions.values())


def _lost_indentation(text: str) -> list[Edit]:
    """Return edits that indent each rule's keys, which a copy from the chapter has flush left."""
    if not _UNINDENTED_RULE.search(text):
        return []
    keys = re.finditer(r"(?m)^(?=(?:when|assert|level|see):)", text)
    return [Edit(key.start(), key.start(), "  ") for key in keys]


class _Reader:
    def __init__(self, locator: Locator, definitions: dict[str, dict[str, Any]]) -> None:
        self.locator = locator
        self.definitions = definitions
        data = locator.document.data
        has_checklist = isinstance(data, dict) and "checklist" in data
        # What the top of the file says for each of its rules.
        self.shared = {"checklist": _as_items(data["checklist"])} if has_checklist else {}

    def fault(
        self, path: KeyPath, message: str, help: str | None = None, at_key: bool = False
    ) -> list[Problem]:
        return [self.locator.problem(_BROKEN, path, message, help, at_key=at_key)]

    def read(self) -> Iterator[Problem]:
        data = self.locator.document.data
        for key, rules in data.items() if isinstance(data, dict) else ():
            if key == "checklist":
                yield from self.checklist((key,), rules)
            elif key not in RULE_LISTS:
                for guess in near_misses(key, [*RULE_LISTS, "checklist"]):
                    help = f"did you mean `{guess}`?"
                    yield from self.fault((key,), f"unknown key {show(key)}", help, at_key=True)
            elif not isinstance(rules, list):
                yield from self.fault(
                    (key,), f"`{key}` must be a list, but it is {describe(rules)}"
                )
            else:
                for index, rule in enumerate(rules):
                    yield from self.rule((key, index), rule)

    def rule(self, path: KeyPath, written: Any) -> Iterator[Problem]:
        try:
            if isinstance(written, dict):
                own = {key: value for key, value in written.items() if not key.startswith("x-")}
                written = expanded(own)
            model = RuleModel.model_validate(written)
        except ShorthandError as error:
            yield from self.fault((*path, error.key), str(error), error.help)
            return
        except ValidationError as failure:
            for mistake in mistakes_in(RuleModel, failure, path):
                yield from self.fault(*mistake)
            return
        given = model.model_dump(exclude_unset=True, exclude_none=True)
        rule = Definition(**given)
        needed = () if rule.native else ("when", "assert")
        if absent := [key for key in needed if written.get(key) in (None, "", [])]:
            yield from self.fault(path, f"the rule is missing {listing(absent, 'and')}")
            return
        if not _ID.fullmatch(rule.id):
            help = "use letters, digits, `.`, `_` and `-`, as in `TEAM.MIN_STEPS`"
            yield from self.fault((*path, "id"), f"{show(rule.id)} cannot be a rule's id", help)
        elif rule.id in self.definitions:
            yield from self.fault((*path, "id"), f"another rule has the id {show(rule.id)}")
        for index, selector in enumerate(rule.when):
            yield from self.selector((*path, "when", index), selector)
        try:
            rule.let = _in_order_of_use(rule.let)
        except CycleError as cycle:
            names = cycle.args[1][1:]
            message = f"{listing(names, 'and')} are defined by one another"
            yield from self.fault((*path, "let", names[0]), message, at_key=True)
        uses: set[str] = set()
        yield from self.expressions(path, rule, uses)
        if "checklist" in given:
            yield from self.checklist((*path, "checklist"), rule.checklist)
        self.definitions[rule.id] = self.shared | given | {"let": rule.let, "uses": sorted(uses)}

    def checklist(self, path: KeyPath, items: object) -> Iterator[Problem]:
        for item in _as_items(items):
            if type(item) is not int or item not in _CHECKLIST_ITEMS:
                message = f"the checklist has no item {show(item)}"
                yield from self.fault(path, message, "its items are numbered from 1 to 5")

    def selector(self, path: KeyPath, selector: str) -> Iterator[Problem]:
        try:
            steps, _ = plain_steps(selector)
        except SelectorError as error:
            yield from self.fault(path, str(error), error.help)
            return
        walked: KeyPath = ()
        for names in steps:
            for name in names or ():
                if guess := _misspelling(name, block_at(walked)):
                    message = f"specs have no key {show(name)} there, so this would match nothing"
                    yield from self.fault(path, message, f"did you mean `{guess}`?")
            if names and walked and isinstance(walked[-1], str) and _is_list(walked):
                message = f"{name_of(walked)} is a list, so this would match nothing"
                yield from self.fault(path, message, f"write `{walked[-1]}[*].{names[0]}`")
            if not names and not _is_list(walked):
                return
            walked = (*walked, names[0] if names else 0)

    def expressions(self, path: KeyPath, rule: Definition, uses: set[str]) -> Iterator[Problem]:
        """Check each expression, and add what `if` and `assert` use to `uses`."""
        names: dict[str, Node] = {}

        def checked(text: str, wanted: Kind = ANY) -> Node:
            tree = parse(text, names)
            check(tree, COMPILER.functions, wanted)
            return tree

        def condition(text: str) -> None:
            for node in checked(text, BOOLEAN).descendants():
                if node.kind == "call":
                    uses.add(node.value)
                elif node.kind == "root" or (node.kind == "has" and "$" in "".join(node.value)):
                    uses.add("$")

        def define(name: str) -> Callable[[str], object]:
            return lambda text: names.setdefault(name, checked(text))

        parts: list[tuple[KeyPath, str, Callable[[str], object]]] = [
            *((("let", name), text, define(name)) for name, text in rule.let.items()),
            (("if",), rule.guard, condition),
            (("assert",), rule.assertion, condition),
            (("at",), rule.at, checked),
            (("message",), rule.message, lambda text: parse_template(text, checked)),
            (("help",), rule.help, lambda text: parse_template(text, checked)),
        ]
        if rule.fix:
            parts.append((("fix", "value"), rule.fix["value"] or " ", checked))
            safe = rule.fix.get("safe", "")
            parts.append((("fix", "safe"), safe, lambda text: checked(text, BOOLEAN)))
        for steps, text, read in parts:
            try:
                if text or steps[0] == "let":
                    read(text)
            except ExpressionError as error:
                for problem in self.fault((*path, *steps), error.message, error.help):
                    yield self.narrowed(problem, text, error)

    def narrowed(self, problem: Problem, text: str, error: ExpressionError) -> Problem:
        """Mark the fault in an expression, if only white space differs from the file's text."""
        marks = list(_NON_SPACE.finditer(self.locator.source.text, *problem.span))
        inside = "".join(mark[0] for mark in marks).find("".join(text.split()))
        first, after = (
            inside + len(_NON_SPACE.findall(text, 0, at))
            for at in (error.start, error.start + error.length)
        )
        if inside < 0 or not after:
            return problem
        end = marks[after - 1].end()
        return problem._replace(span=Span(marks[first].start() if first < after else end, end))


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


def _is_list(path: KeyPath) -> bool:
    block = block_at(path[:-1]) if path else None
    key = keys_of(block).get(str(path[-1])) if block else None
    return bool(key and key.is_list)


def _misspelling(name: str, block: type[Block] | None) -> str | None:
    if block is None or name in keys_of(block):
        return None
    return next(iter(near_misses(name, keys_of(block))), None)
