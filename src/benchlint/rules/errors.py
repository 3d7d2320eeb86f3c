"""The refusal of a rule that takes too long."""

from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import count, show
from benchlint.expr.searching import MAX_SECONDS, SlowSearch
from benchlint.rules.rule import Rule


class SlowRuleError(BenchlintError):
    """A rule's regular expression ran out of time, and may well do so on the next file too."""


def too_slow(rule: Rule, search: SlowSearch, file: str) -> SlowRuleError:
    return SlowRuleError(
        f"the rule {show(rule.id)} in {rule.file} was stopped: its pattern {show(search.pattern)}"
        f" took more than {count(MAX_SECONDS, 'second')} on {show(search.text)} in {file}",
        "a repeat inside a repeat, as in `(a+)+`, can take for ever; rewrite the pattern so that"
        " it can match a text in only one way",
    )
