"""`benchlint rules`."""

import sys

import click

from benchlint.api.rules import rules_named, ruleset_here, run_examples
from benchlint.cli.options import config_option, rules_option
from benchlint.cli.output import emit
from benchlint.project.settings import Choices
from benchlint.reporters import rule_pages
from benchlint.reporters.painter import Painter


@click.group()
def rules() -> None:
    """List, explain and test rules."""


@rules.command("list")
@rules_option
@config_option
@click.option("--format", type=click.Choice(["text", "json", "markdown"]), default="text")
def list_rules(config_file: str | None, rule_paths: tuple[str, ...], format: str) -> None:
    """Show every rule, with the level that it has here."""
    ruleset = ruleset_here(Choices(config_file, rule_paths))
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
    ruleset, paint = ruleset_here(Choices(config_file, rule_paths)), Painter.of(sys.stdout)
    named = rules_named(id, ruleset)
    emit("\n".join(rule_pages.explanation(rule, ruleset, paint) for rule in named))


@rules.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@config_option
def test(paths: tuple[str, ...], config_file: str | None) -> int:
    """Run the examples in rule files or folders.

    With no PATH, the built-in rules and those that the config names are tested.
    """
    trials, tested = run_examples(paths, Choices(config_file))
    emit(rule_pages.trial_results(trials, tested, Painter.of(sys.stdout)))
    return int(any(trial.fault for trial in trials))
