"""Puts each block of a document through the models, and runs the rules on it."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, NamedTuple

from benchlint.core.findings import Block, Problem
from benchlint.core.source import KeyPath, Source
from benchlint.core.steps import Work
from benchlint.core.values import grouped, is_number, value_at
from benchlint.document.tree import Document
from benchlint.expr.runtime import Scope
from benchlint.rules.plan import Outcome, Plan
from benchlint.rules.ruleset import Ruleset
from benchlint.spec.diagnose.validation import validate
from benchlint.spec.fixes import value_fix
from benchlint.spec.hosts import Host, find_hosts
from benchlint.spec.locator import Locator
from benchlint.spec.models import ROOT_KEYS

if TYPE_CHECKING:
    from benchlint.rules.failures import Failure


class _View(NamedTuple):
    """What rules run on: the document, or its top level as it would be if one block stood there."""

    root: Any
    block: Block | None = None
    # The mappings around that block, nearest first.
    hosts: Sequence[Host] = ()


class SpecDocument:
    """A document that holds blocks. `hosts` are the mappings that hold them.

    Making one puts the blocks through the models, and `run` then runs the rules.
    """

    def __init__(self, source: Source, document: Document, hosts: list[Host]) -> None:
        self.locator = Locator(source, document)
        self.problems: list[Problem] = []
        self._hosts = hosts
        # A mapping that is or encloses a host → our keys in it, as the rules see them.
        self._values: dict[Host, dict[str, Any]] = {}
        blocks_below = grouped(
            (outer, host.mapping.get("robustness")) for host in hosts for outer in host.outwards
        )
        in_use = {host.metrology_host for host in hosts}
        for host, blocks in blocks_below.items():
            roots = ["robustness"] if host.has_block else []
            if host in in_use or host.has_block or not host.path:
                roots.append("metrology")
            self._values[host], problems = validate(self.locator.at(host.path), roots, blocks)
            self.problems += problems
        # The top level as the rules see it. A document that is a list has none.
        top = hosts[0].outwards[-1]
        self._top = {} if top.path else top.mapping | self._values[top]
        self.blocks = [self._block_of(host) for host in hosts]
        if len(hosts) > 1:
            from benchlint.spec.diagnose.tasks import unpickable_tasks

            self.problems += unpickable_tasks(self.locator, self.blocks)

    def _block_of(self, host: Host) -> Block:
        owners = {"robustness": host, "metrology": host.metrology_host or host}
        data = {
            root: self._values[owner][root]
            for root, owner in owners.items()
            if root in self._values[owner]
        }
        id, name = (_label(host.mapping.get(key)) for key in ("id", "name"))
        if id is None and name is None and host.path and isinstance(host.path[-1], str):
            # Tasks in a mapping are known by their keys.
            id = host.path[-1]
        path, metrology_path = ((*owner.path, root) for root, owner in owners.items())
        return Block(path, metrology_path, id, name, data)

    def run(self, ruleset: Ruleset) -> Work[list[Outcome]]:
        """Run the rules, and add what they find to `problems`."""
        outcomes = []
        for plan, view in self._plans(ruleset):
            outcomes.append((yield from self._run(plan, view)))
        if not any(outcome.matched for outcome in outcomes):
            # No selected rule found anything to look at. That must not pass for want of a spec.
            for view in self._views():
                outcome = yield from self._run(ruleset.presence_plan, view)
                outcomes.append(outcome._replace(matched=frozenset()))
        return outcomes

    def _plans(self, ruleset: Ruleset) -> Iterator[tuple[Plan, _View]]:
        """Each set of rules, with what it runs on."""
        if len(self._hosts) == 1 and not self._hosts[0].path:
            yield ruleset.plan, _View(self._top, hosts=self._hosts)
            return
        plans = ruleset.suite_plans
        checked: set[KeyPath] = set()
        for block, view in zip(self.blocks, self._views(), strict=True):
            yield plans.each_block, view
            if block.metrology_path not in checked:
                checked.add(block.metrology_path)
                yield plans.each_metrology, view
        whole = _View(self._whole_document())
        if ("metrology",) not in checked:
            yield plans.each_metrology, whole
        yield plans.once, whole

    def _views(self) -> Iterator[_View]:
        # One mapping serves them all, since a copy for each would take quadratic time.
        top = dict(self._top)
        for host, block in zip(self._hosts, self.blocks, strict=True):
            for root in ROOT_KEYS:
                top.pop(root, None)
            top.update(block.data)
            yield _View(top, block, host.outwards)

    def _whole_document(self) -> Any:
        """The document with each block as the rules see it. Aliases share objects, so it copies."""
        copies: dict[KeyPath, Any] = {(): copy(self.locator.document.data)}
        for host in sorted(self._values, key=lambda host: -len(host.path)):
            for depth, step in enumerate(host.path):
                outer, inner = host.path[:depth], host.path[: depth + 1]
                if inner not in copies:
                    copies[inner] = copies[outer][step] = copy(copies[outer][step])
            copies[host.path].update(self._values[host])
        return copies[()]

    def _run(self, plan: Plan, view: _View) -> Work[Outcome]:
        outcome = yield from plan.run(Scope(view.root, self.locator.source, view.hosts))
        self.problems += [self._problem_of(failure, view) for failure in outcome.failures]
        return outcome

    def _problem_of(self, failure: "Failure", view: _View) -> Problem:
        rule, path, node, locator = failure.rule, failure.path, failure.node, self.locator
        if view.block:
            path, node = view.block.real_path(path), view.block.real_path(node)
        fix = None
        if failure.replacement is not None:
            fix = value_fix(locator, path, failure.replacement, safe=failure.is_safe)
        # This is marked on `robustness`, but is not a fault in that key's value.
        lacks_metrology = not node and "metrology" in failure.absent
        problem = locator.problem(
            *(rule.id, path, failure.message, failure.help),
            at_key=lacks_metrology,
            absent=failure.absent,
            value=value_at(view.root, failure.path),
            fix=fix,
        )
        if lacks_metrology:
            # One `metrology` at the top level would serve every block that lacks one.
            problem = problem._replace(cause=(rule.id, locator.document.root, failure.absent))
        return problem._replace(node=node, has_rivals=rule.is_built_in and not failure.absent)


def specs_in(source: Source, documents: Iterable[Document]) -> list[SpecDocument]:
    """The documents that hold blocks, each put through the models. No rule has run on them."""
    return [
        SpecDocument(source, document, hosts)
        for document in documents
        if (hosts := find_hosts(document.data))
    ]


def _label(value: object) -> str | None:
    return str(value) if isinstance(value, str) or is_number(value) else None
