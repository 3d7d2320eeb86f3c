"""The rules that a run uses, and their levels."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from benchlint.core.errors import BenchlintError
from benchlint.core.findings import Level
from benchlint.core.phrases import show
from benchlint.core.spelling import did_you_mean
from benchlint.rules.catalogue import SEE_THE_LIST, catalogue
from benchlint.rules.plan import Plan
from benchlint.rules.rule import Rule
from benchlint.rules.suites import SuitePlans, suite_plans

# The library makes a ruleset for each call, mostly of the same rules.
_plan = lru_cache(maxsize=8)(Plan)


@dataclass(frozen=True, eq=False, repr=False)
class Ruleset:
    rules: Mapping[str, Rule]
    enabled: frozenset[str]
    levels: Mapping[str, Level] = field(default_factory=dict)

    @classmethod
    def load(cls, paths: Iterable[str] = ()) -> "Ruleset":
        rules = catalogue(paths)
        return cls(rules, frozenset(rules))

    def named(self, name: str) -> list[str]:
        """Return the ids that an id or a family stands for."""
        return [id for id in self.rules if name in (id, "ALL") or id.startswith(f"{name}.")]

    def suggestion(self, name: str) -> str:
        """Return help for a name that is neither a rule nor a family."""
        known = [*self.rules, *dict.fromkeys(rule.family for rule in self.rules.values())]
        tails = [id for id in self.rules if id.endswith(f".{name.upper()}")]
        guess = did_you_mean(tails[0] if tails else name, known)
        return guess or SEE_THE_LIST

    def expand(self, names: Iterable[str], where: str) -> frozenset[str]:
        """Return the ids that the names stand for. A refusal says `where` they were given."""
        ids: set[str] = set()
        for name in names:
            if not (found := self.named(name)):
                message = f"{where} names {show(name)}, which is not a rule or a family"
                raise BenchlintError(message, self.suggestion(name))
            ids.update(found)
        return frozenset(ids)

    def ignored(
        self, names: Iterable[str], where: str, selected: Sequence[str] = ()
    ) -> frozenset[str]:
        """Return the ids that `names` turn off. A rule `selected` by a narrower name stays on."""
        ids: set[str] = set()
        for name in names:
            narrower = (
                each
                for each in selected
                if each.startswith(f"{name}.") or (name == "ALL" and each != name)
            )
            ids |= self.expand([name], where) - self.expand(narrower, where)
        return frozenset(ids)

    def with_enabled(self, ids: Iterable[str]) -> "Ruleset":
        return replace(self, enabled=frozenset(ids))

    def is_on(self, id: str) -> bool:
        return id in self.enabled or self.rules[id].is_always_on

    def level(self, id: str) -> Level:
        rule = self.rules[id]
        return rule.level if rule.is_always_on else self.levels.get(id, rule.level)

    @cached_property
    def plan(self) -> Plan:
        return _plan(self._enabled_rules)

    @cached_property
    def suite_plans(self) -> SuitePlans:
        return suite_plans(self._enabled_rules)

    @property
    def _enabled_rules(self) -> tuple[Rule, ...]:
        return tuple(rule for id, rule in self.rules.items() if id in self.enabled)

    @cached_property
    def presence_plan(self) -> Plan:
        return Plan(self.rules[id] for id in self.named("PRESENCE") if self.level(id) == "error")
