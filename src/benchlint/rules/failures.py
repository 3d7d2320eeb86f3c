"""Turns a rule that failed at a node into a failure for each clause, with its words and fix."""

from typing import Any, NamedTuple

from benchlint.core.source import KeyPath
from benchlint.core.values import MISSING
from benchlint.expr.blame import Blame, Blamer
from benchlint.expr.clauses import Clause, Clauses
from benchlint.expr.plurals import NeedsItem
from benchlint.expr.references import References, overlap
from benchlint.expr.runtime import Scope, Skipped, Undefined, replaced
from benchlint.expr.searching import SlowSearch
from benchlint.rules.errors import too_slow
from benchlint.rules.rule import Rule
from benchlint.rules.wording import Template, wording_of


class Failure(NamedTuple):
    rule: Rule
    # What `when` selected.
    node: KeyPath
    path: KeyPath
    message: str
    help: str | None
    # The keys that the value at `path` lacks, if that is the fault.
    absent: tuple[str, ...] = ()
    replacement: Any = None
    is_safe: bool = False


def examine(rule: Rule, scope: Scope) -> tuple[list[Failure], bool]:
    """Return a failure for each failing clause, and whether any clause had to be skipped."""
    # What other nodes and attacks have left behind must not reach a message.
    scope.let_values, scope.variables, scope.indexes = {}, {}, {}
    try:
        return _failures_of(rule, scope)
    except NeedsItem as attacks:
        outcomes = []
        for scope.chosen_item in range(attacks.count):
            outcomes.append(examine(rule, scope))
        scope.chosen_item = None
        failures = [failure for each, _ in outcomes for failure in each]
        return failures, any(was_skipped for _, was_skipped in outcomes)
    except SlowSearch as search:
        raise too_slow(rule, search, scope.source.name) from None


def _failures_of(rule: Rule, scope: Scope) -> tuple[list[Failure], bool]:
    blamer = Blamer(rule.compiler, scope)
    try:
        if rule.applies and not rule.applies(scope):
            return [], False
    except Skipped:
        return [], True
    except Undefined as error:
        return [_in_our_words(rule, scope, blamer.undefined(error))], False
    clauses = Clauses(blamer)
    failures: dict[tuple[KeyPath, str], Failure] = {}
    for clause, blame in clauses.failing(rule.asserted):
        failure = _failure(rule, blamer, clause, blame)
        if (failure.path, failure.message) in failures and not rule.is_built_in:
            # Two findings that read the same would be taken for one.
            failure = _told_apart(failure, blame)
        # A built-in rule's message may cover several clauses, which then make one finding.
        first = failures.setdefault((failure.path, failure.message), failure)
        if first is not failure and first.absent:
            absent = tuple(dict.fromkeys(first.absent + failure.absent))
            failures[first.path, first.message] = first._replace(absent=absent)
    return list(failures.values()), clauses.was_skipped


def _told_apart(failure: Failure, blame: Blame) -> Failure:
    if blame.sentence in failure.message:
        return failure
    return failure._replace(message=f"{failure.message} ({blame.sentence})")


def _in_our_words(rule: Rule, scope: Scope, blame: Blame) -> Failure:
    return Failure(rule, scope.path, blame.path, blame.sentence, rule.default_help)


def _failure(rule: Rule, references: References, clause: Clause, blame: Blame) -> Failure:
    """Word a clause's failure as its rule asks, wherever that suits the clause."""
    scope = references.scope
    if blame.undefined:
        return _in_our_words(rule, scope, blame)
    # A `let` may call `why()`, which differs for each clause.
    scope.blame, scope.let_values = blame, {}
    wording = wording_of(rule, clause.node)

    def suits(template: Template) -> bool:
        """Whether it suits the clause, as it does unless it reads only other clauses' values."""
        if not clause.siblings or template.describes_any_clause:
            return True
        read = references.paths_in(*template.expressions)
        return (
            not read
            or overlap(read, blame.faults)
            or overlap(read, references.paths_in(clause.node))
            or not overlap(read, references.paths_in(*clause.siblings))
        )

    path = references.place(wording.at) if wording.at else blame.path
    message = wording.message.filled(references) if suits(wording.message) else None
    help = wording.help.filled(references) if suits(wording.help) else None
    words = message or blame.sentence, help or rule.default_help
    if rule.fix and not blame.absent and suits(wording.replacement):
        value = references.evaluate(*wording.replacement.expressions)
        # One `fix` serves all clauses, so it may not mend this one.
        needs_trial = clause.siblings and not wording.is_in_loop
        if value not in (MISSING, None) and (
            not needs_trial or _is_mended(references, clause, path, value)
        ):
            is_safe = references.evaluate(wording.is_safe) is True
            return Failure(rule, scope.path, path, *words, replacement=value, is_safe=is_safe)
    return Failure(rule, scope.path, path, *words, blame.absent)


def _is_mended(references: References, clause: Clause, path: KeyPath, value: object) -> bool:
    """Whether a clause holds with another value at a path."""
    scope = references.scope
    # Not `copy`, after which Python is slower to read the attributes of every scope.
    fixed = Scope(replaced(scope.root, {path: value}), scope.source, scope.hosts)
    fixed.path, fixed.value, fixed.chosen_item = scope.path, scope.value, scope.chosen_item
    if path[: len(scope.path)] == scope.path:
        fixed.value = replaced(scope.value, {path[len(scope.path) :]: value})
    return References(references.compiler, fixed).evaluate(clause.node) is clause.wanted
