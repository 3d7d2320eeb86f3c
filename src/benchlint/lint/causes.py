"""One finding for one cause."""

from collections.abc import Hashable

from benchlint.core.findings import LEVELS, Problem
from benchlint.core.values import grouped
from benchlint.rules.ruleset import Ruleset


def without_repeats(problems: list[Problem]) -> list[Problem]:
    """Of the problems that aliases or shared text repeat, keep the first in the file."""
    by_cause = grouped(
        (each.cause or (each.rule, each.message, each.span), each) for each in problems
    )
    return [_merged(same) if len(same) > 1 else same[0] for same in by_cause.values()]


def _merged(problems: list[Problem]) -> Problem:
    first, *others = sorted(problems, key=lambda each: each.span.start)
    # An edit at the anchor reaches every alias, so it is safe only if it is safe for each.
    fix = first.fix and first.fix._replace(
        safe=all(each.fix and each.fix.safe for each in problems)
    )
    paths = dict.fromkeys(each.path for each in others if each.path != first.path)
    return first._replace(fix=fix, repeats=tuple(paths))


def without_rivals(problems: list[Problem], ruleset: Ruleset) -> list[Problem]:
    """Where several built-in rules fault one value, keep only the most severe rule's problems."""
    first_rule_at: dict[Hashable, str] = {}
    return [
        problem
        for problem in sorted(problems, key=lambda each: LEVELS.index(ruleset.level(each.rule)))
        if not problem.has_rivals
        or first_rule_at.setdefault((problem.path, problem.span), problem.rule) == problem.rule
    ]
