"""Every rule that a run knows: the built-in ones, and users' own."""

import os
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from benchlint.core.cache import Cache
from benchlint.core.errors import BenchlintError
from benchlint.core.files import SUFFIXES
from benchlint.core.phrases import show
from benchlint.core.spelling import did_you_mean
from benchlint.rules.rule import Rule

SEE_THE_LIST = "`benchlint rules list` shows every rule"
_HERE = os.path.dirname(__file__)
# The modules that decide what a rule file means, so that the cache goes stale with them.
_READERS = "definition", "loading", "mistakes", "schema", "shorthands"
_PACKAGED = os.path.join(_HERE, "builtin")
# A wheel holds the top-level `rules/` here. An editable install reads it where it is.
BUILT_IN_FOLDER = (
    _PACKAGED if os.path.isdir(_PACKAGED) else os.path.normpath(f"{_HERE}/../../../rules")
)


def rule_files(path: str) -> list[str]:
    if not os.path.isdir(path):
        return [path]
    files = [
        os.path.join(folder, name)
        for folder, _, names in os.walk(path)
        for name in names
        if name.endswith(SUFFIXES) and not name.startswith(".")
    ]
    if not files:
        raise BenchlintError(
            f"there is no rule file in {path}", "rule files end in .yaml, .yml or .json"
        )
    return sorted(files)


def _definitions(file: str) -> list[dict[str, Any]]:
    # Imported late: with a warm cache and no rules of the user's, a run never needs it.
    from benchlint.rules.loading import read_definitions

    return read_definitions(file)


@cache
def built_in_rules() -> dict[str, Rule]:
    # The chapter's rules come first, so theirs is the finding shown where two fault one value.
    files = sorted(rule_files(BUILT_IN_FOLDER), key=lambda file: not file.endswith("chapter.yaml"))
    readers = (f"{_HERE}/{name}.py" for name in _READERS)
    answers = Cache("rules", "pydantic", *readers, *files)
    return {
        definition["id"]: Rule(**definition, file=file, is_built_in=True)
        for file in files
        for definition in answers.get(file, _definitions)
    }


def read_rules(paths: Iterable[str]) -> dict[str, Rule]:
    """Return the rules in users' files and folders."""
    rules: dict[str, Rule] = {}
    files = {os.path.realpath(file): file for path in paths for file in rule_files(path)}
    for file in files.values():
        for definition in _definitions(file):
            rule = Rule(**definition, file=file)
            original = built_in_rules().get(rule.id)
            if rule.id in rules:
                message = f"the rule {show(rule.id)} is in both {rules[rule.id].file} and {file}"
                raise BenchlintError(message, "give one of them another id")
            if rule.native != bool(original and original.native):
                raise _not_replaceable(rule)
            rules[rule.id] = original if original and original.native else rule
    return rules


def _not_replaceable(rule: Rule) -> BenchlintError:
    where = f"the rule {show(rule.id)} in {rule.file}"
    if rule.native:
        help = "remove `native`, and give the rule a `when` and an `assert`"
        return BenchlintError(f"{where} is `native`, as only benchlint's own checks can be", help)
    message = f"{where} has the id of a check that cannot be replaced"
    return BenchlintError(message, "give it another id")


def catalogue(paths: Iterable[str] = ()) -> dict[str, Rule]:
    """Return the built-in rules and the user's. One with a built-in's id replaces it."""
    own = read_rules(paths)
    rules = built_in_rules() | own
    check_unless(own.values(), rules)
    return rules


def check_unless(checked: Iterable[Rule], rules: Mapping[str, Rule]) -> None:
    """Refuse an `unless` that names no rule, or that leads back to its own rule."""
    for rule in checked:
        for id in rule.unless:
            if id not in rules:
                message = f"`unless` in {rule.file} names {show(id)}, which is no rule"
                help = did_you_mean(id, rules) or SEE_THE_LIST
                raise BenchlintError(message, help)
        reached, waiting = set(), list(rule.unless)
        while waiting:
            if (id := waiting.pop()) in rules and id not in reached:
                reached.add(id)
                waiting += rules[id].unless
        if rule.id in reached:
            # Each of the rules would hide the next one's finding, and none would be left.
            message = f"`unless` of {show(rule.id)} in {rule.file} leads back to the rule itself"
            raise BenchlintError(message, "remove `unless` from the rule that finds the cause")
