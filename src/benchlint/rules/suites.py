"""Sorts rules by how often they run on a document with embedded blocks."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from benchlint.core.patterns import regex
from benchlint.rules.plan import Plan
from benchlint.rules.rule import Rule
from benchlint.rules.selector import plain_steps
from benchlint.spec.models import ROOT_KEYS

_READS_A_BLOCK = regex(rf"""(?<![\w.'"])(?:\$\.|value\.)?(?:{"|".join(ROOT_KEYS)})\b""")


class SuitePlans(NamedTuple):
    each_block: Plan
    each_metrology: Plan
    once: Plan


@lru_cache(maxsize=8)
def suite_plans(rules: tuple[Rule, ...]) -> SuitePlans:
    def plan_for(root: str | None) -> Plan:
        return Plan(
            replace(rule, when=[each for each in rule.when if root in _roots(rule, each)])
            for rule in rules
        )

    return SuitePlans(plan_for("robustness"), plan_for("metrology"), plan_for(None))


def _roots(rule: Rule, selector: str) -> set[str | None]:
    """Return the root keys that a rule's selector is about. None is the rest of the document."""
    steps, is_whole = plain_steps(selector)
    if steps and steps[0]:
        return {key if key in ROOT_KEYS else None for key in steps[0]}
    # A rule on `$` that reads a block, as in `has_key(metrology)`, must hold for each block.
    expressions = " ".join([rule.assertion, rule.guard, *rule.let.values()])
    is_about_blocks = not steps and is_whole and _READS_A_BLOCK.search(expressions)
    return {"robustness" if is_about_blocks else None}
