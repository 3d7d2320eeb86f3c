"""Reads a rule file, and refuses one with mistakes by marking each in its text."""

import re
from typing import Any

from benchlint.core.errors import BenchlintError
from benchlint.core.files import read_bounded
from benchlint.core.findings import Finding, Problem
from benchlint.core.patterns import regex
from benchlint.core.source import Edit, Span
from benchlint.core.strict import Mistake
from benchlint.document.loader import load_bytes
from benchlint.rules.mistakes import BadExpression, Definitions, mistakes_in_file
from benchlint.spec.locator import Locator

_BROKEN = "RULES.INVALID"
_UNINDENTED_RULE = regex(r"(?m)^- id:.*[\r\n]+when:")
_NON_SPACE = regex(r"\S")


def read_definitions(path: str) -> list[dict[str, Any]]:
    """Return the keyword arguments of each `Rule` in a file."""
    source, loaded = load_bytes(path, read_bounded(path), _lost_indentation)
    problems = list(loaded.problems)
    definitions: Definitions = {}
    for document in [] if problems else loaded.documents:
        locator = Locator(source, document)
        for mistake in mistakes_in_file(document.data, definitions):
            problems.append(_marked(mistake, locator))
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


def _marked(mistake: Mistake | BadExpression, locator: Locator) -> Problem:
    if isinstance(mistake, Mistake):
        path, message, help, is_about_key = mistake
        return locator.problem(_BROKEN, path, message, help, at_key=is_about_key)
    path, text, error = mistake
    problem = locator.problem(_BROKEN, path, error.message, error.help)
    # The fault itself can be marked, if only white space differs from the file's text.
    marks = list(_NON_SPACE.finditer(locator.source.text, *problem.span))
    inside = "".join(mark[0] for mark in marks).find("".join(text.split()))
    first, after = (
        inside + len(_NON_SPACE.findall(text, 0, at))
        for at in (error.start, error.start + error.length)
    )
    if inside < 0 or not after:
        return problem
    end = marks[after - 1].end()
    return problem._replace(span=Span(marks[first].start() if first < after else end, end))
