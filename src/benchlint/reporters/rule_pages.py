"""Rules as people read them: a list, one in full, their examples' results, and the reference."""

import textwrap
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from benchlint.core.phrases import count, printable
from benchlint.document.writer import as_yaml
from benchlint.lint.rule_examples import Trial, try_examples
from benchlint.reporters.encoding import as_json
from benchlint.reporters.painter import LEVEL_STYLES, Painter, page
from benchlint.rules.rule import Rule
from benchlint.rules.ruleset import Ruleset
from benchlint.spec.vocabulary import WORDS

_WIDTH = 96


def _in_order(ruleset: Ruleset) -> list[Rule]:
    return sorted(ruleset.rules.values(), key=lambda rule: rule.family)


def _origin(rule: Rule) -> str:
    if rule.section and rule.section != "ours":
        return f"§{rule.section.removeprefix('§')}"
    return "benchlint's own" if rule.is_built_in else rule.file


def rule_list(ruleset: Ruleset, paint: Painter) -> str:
    width = max(map(len, ruleset.rules))
    lines = []
    for rule in _in_order(ruleset):
        level = ruleset.level(rule.id) if ruleset.is_on(rule.id) else "off"
        id, style = paint(rule.id.ljust(width), "bold"), LEVEL_STYLES.get(level, "")
        lines.append(f"{id}  {paint(level.ljust(7), style)}  {paint(rule.summary)}")
    hint = "`benchlint rules explain ID` shows one in full."
    return page([*lines, "", f"{count(len(lines), 'rule')}. {hint}"])


def rule_json(ruleset: Ruleset) -> str:
    rules = [
        {
            "id": rule.id,
            "level": ruleset.level(rule.id),
            "enabled": ruleset.is_on(rule.id),
            "title": rule.summary,
            "reason": rule.reason or None,
            "section": rule.section or None,
            "when": rule.when,
            "assert": rule.assertion or None,
        }
        for rule in _in_order(ruleset)
    ]
    return as_json({"version": 1, "rules": rules})


def explanation(rule: Rule, ruleset: Ruleset, paint: Painter) -> str:
    level = ruleset.level(rule.id)
    state = " (always on)" if rule.is_always_on else "" if ruleset.is_on(rule.id) else " (off)"
    lines = [f"{paint(rule.id, 'bold')}: {paint(rule.summary)}", ""]
    if rule.reason:
        lines += [*map(paint, textwrap.wrap(rule.reason, _WIDTH)), ""]
    facts = [
        ("source", _origin(rule)),
        *(("when", selector) for selector in rule.when),
        *(("let", f"{name} = {meaning}") for name, meaning in rule.let.items()),
        ("if", rule.guard),
        ("assert", rule.assertion),
        ("words", _words(rule)),
        ("unless", ", ".join(rule.unless)),
        *(("item", f"{number} of the checklist") for number in rule.checklist),
        *(("see", reference) for reference in rule.see),
    ]
    lines.append(f"{paint('level   ', 'bold')}{paint(level, LEVEL_STYLES[level])}{state}")
    lines += [
        paint(name.ljust(8), "bold") + paint(" ".join(fact.split())) for name, fact in facts if fact
    ]
    for trial in try_examples(rule, ruleset):
        heading = ("Fails:", "bold red") if trial.should_fail else ("Passes:", "bold green")
        lines += ["", paint(*heading), *(f"    {paint(line)}" for line in _shown(trial.example))]
        lines += [f"  → {paint(finding.message)}" for finding in trial.findings]
    return page(lines)


def _words(rule: Rule) -> str:
    """Return the words of the vocabulary that `one_of` or `spelt_like` names, if any."""
    name = rule.one_of or rule.spelt_like
    return ", ".join(WORDS[name]) if isinstance(name, str) else ""


def _shown(example: Any) -> list[str]:
    if isinstance(example, Mapping) and "x-text" in example:
        times, encoding = example.get("x-times", 1), example.get("x-encoding")
        notes = [f"(repeated {times:,} times)"] if times > 1 else []
        notes += [f"(saved as {encoding})"] if encoding else []
        return [*example.get("x-before", "").splitlines(), *example["x-text"].splitlines(), *notes]
    return (example if isinstance(example, str) else as_yaml(example)).expandtabs(8).splitlines()


def trial_results(trials: list[Trial], tested: Iterable[str], paint: Painter) -> str:
    """The examples that did not hold, the rules that none proves, and a line of totals."""
    failed, untested = paint("failed", "bold red"), paint("untested", "bold yellow")
    faults = [
        f"{failed} {paint(f'{each.rule.id}, {each.name}', 'bold')}: "
        + paint(f"{each.fault} ({each.rule.file})")
        for each in trials
        if each.fault
    ]
    proven = {each.rule.id for each in trials if each.should_fail}
    unproven = (paint(id, "bold") for id in tested if id not in proven)
    gaps = [f"{untested} {id}: it has no failing example" for id in unproven]
    tried = {each.rule.id for each in trials}
    ran = f"{count(len(trials), 'example')} of {count(len(tried), 'rule')}"
    outcome = (f"{len(faults):,} failed", "bold red") if faults else ("all hold", "bold green")
    return page([*faults, *gaps, f"Ran {ran}: {paint(*outcome)}."])


def reference(ruleset: Ruleset) -> str:
    lines = [
        "# Rule reference",
        "",
        "<!-- Generated by `benchlint rules list --format markdown`. Edit `rules/*.yaml`. -->",
        "",
        "`benchlint rules explain ID` shows a rule's selector, assertion and examples.",
        "A § is the section of chapter 12 that the rule enforces. Rules marked *always on* make",
        "other rules skip, so no option, config, waiver or baseline hides them.",
    ]
    for family, rules in groupby(_in_order(ruleset), lambda rule: rule.family):
        lines += ["", f"## {family}", "", _row(["Rule", "Level", "Source", "Checks that", "Why"])]
        lines.append(_row(["---"] * 5))
        for rule in rules:
            level = ruleset.level(rule.id) + (", always on" if rule.is_always_on else "")
            lines.append(_row([f"`{rule.id}`", level, _origin(rule), rule.summary, rule.reason]))
    return page(lines)


def _row(cells: Iterable[str]) -> str:
    escaped = (printable(cell).replace("|", "\\|") for cell in cells)
    return f"| {' | '.join(escaped)} |"
