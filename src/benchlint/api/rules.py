"""The rules that a project has, and the running of their examples."""

from collections.abc import Sequence

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import show
from benchlint.lint.rule_examples import Trial, try_examples
from benchlint.project.settings import Choices, Project
from benchlint.rules.catalogue import built_in_rules, check_unless, read_rules
from benchlint.rules.rule import Rule
from benchlint.rules.ruleset import Ruleset


def ruleset_here(choices: Choices) -> Ruleset:
    """The rules that apply in the working directory."""
    return Project(choices).settings_for(None).ruleset


def rules_named(name: str, ruleset: Ruleset) -> list[Rule]:
    """The rule of an id, or the rules of a family, even if it is written in lower case."""
    if not (ids := ruleset.named(name) or ruleset.named(name.upper())):
        raise BenchlintError(f"there is no rule {show(name)}", ruleset.suggestion(name))
    return [ruleset.rules[id] for id in ids]


def run_examples(paths: Sequence[str], choices: Choices) -> tuple[list[Trial], list[str]]:
    """Test the rules in some files, or else every rule. Return the trials and the rules' ids."""
    tested = read_rules(paths) if paths else dict(ruleset_here(choices).rules)
    known = built_in_rules() | tested
    check_unless(tested.values(), known)
    ruleset = Ruleset(known, frozenset(known))
    trials = [trial for rule in tested.values() for trial in try_examples(rule, ruleset)]
    if not trials:
        help = "give a rule `examples: {pass: [SPEC], fail: [SPEC]}`"
        raise BenchlintError("no rule has examples, so nothing was tested", help)
    return trials, list(tested)
