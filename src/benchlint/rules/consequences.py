"""`unless`: findings that only follow from another rule's finding."""

from benchlint.core.findings import LEVELS, Problem
from benchlint.core.source import KeyPath
from benchlint.rules.ruleset import Ruleset


def without_consequences(problems: list[Problem], ruleset: Ruleset) -> list[Problem]:
    """Drop each problem whose node holds a problem of a rule that its `unless` names.

    `problems` are those that waivers have left. A cause counts only if it will be reported, at a
    level that is at least as severe, so this never makes a run pass.
    """
    named = {id for problem in problems for id in ruleset.rules[problem.rule].unless}
    causes = named.intersection(problem.rule for problem in problems)
    if not causes:
        return problems
    faulty: set[tuple[str, KeyPath]] = {
        (problem.rule, problem.path[:depth])
        for problem in problems
        if problem.rule in causes and ruleset.is_on(problem.rule)
        for depth in range(len(problem.path) + 1)
    }

    def follows_from(problem: Problem, cause: str) -> bool:
        if (cause, problem.node) not in faulty:
            return False
        return LEVELS.index(ruleset.level(cause)) <= LEVELS.index(ruleset.level(problem.rule))

    return [
        problem
        for problem in problems
        if not any(follows_from(problem, cause) for cause in ruleset.rules[problem.rule].unless)
    ]
