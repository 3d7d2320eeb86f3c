"""`benchlint rules`."""

import sys

import click

from benchlint.cli.options import config_option, rules_option
from benchlint.cli.output import emit
from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import show
from benchlint.lint.rule_examples import try_examples
from benchlint.project.settings import Choices, Project
from benchlint.reporters import rule_pages
from benchlint.reporters.painter import Painter
from benchlint.rules.catalogue import built_in_rules, check_unless, read_rules
from benchlint.rules.ruleset import Ruleset


@click.group()
def rules() -> None:
    """List, explain and test rules."""


def _ruleset(config_file: str | None, rule_paths: tuple[str, ...]) -> Ruleset:
    return Project(Choices(config_file, rule_paths)).settings_for(None).ruleset


@rules.command("list")
@rules_option
@config_option
@click.option("--format", type=click.Choice(["text", "json", "markdown"]), default="text")
def list_rules(config_file: str | None, rule_paths: tuple[str, ...], format: str) -> None:
    """Show every rule, with the level that it has here."""
    ruleset = _ruleset(config_file, rule_paths)
    if format == "text":
        emit(rule_pages.rule_list(ruleset, Painter.of(sys.stdout)))
    else:
        emit((rule_pages.rule_json if format == "json" else rule_pages.reference)(ruleset))


@rules.command()
@click.argument("id")
@rules_option
@config_option
def explain(id: str, config_file: str | None, rule_paths: tuple[str, ...]) -> None:
    """Show a rule's reason, assertion and examples. ID may also be a family."""
    ruleset, paint = _ruleset(config_file, rule_paths), Painter.of(sys.stdout)
    ids = ruleset.named(id) or ruleset.named(id.upper())
    if not ids:
        raise BenchlintError(f"there is no rule {show(id)}", ruleset.suggestion(id))
    emit("\n".join(rule_pages.explanation(ruleset.rules[each], ruleset, paint) for each in ids))


@rules.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@config_option
def test(paths: tuple[str, ...], config_file: str | None) -> int:
    """Run the examples in rule files or folders.

    With no PATH, the built-in rules and those that the config names are tested.
    """
    tested = read_rules(paths) if paths else dict(_ruleset(config_file, ()).rules)
    known = built_in_rules() | tested
    check_unless(tested.values(), known)
    ruleset = Ruleset(known, frozenset(known))
    trials = [trial for rule in tested.values() for trial in try_examples(rule, ruleset)]
    if not trials:
        help = "give a rule `examples: {pass: [SPEC], fail: [SPEC]}`"
        raise BenchlintError("no rule has examples, so nothing was tested", help)
    emit(rule_pages.trial_results(trials, tested, Painter.of(sys.stdout)))
    return int(any(trial.fault for trial in trials))
