"""The work on one file: read it, check it, and fix it if asked."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from benchlint.api.request import Request
from benchlint.core.errors import BenchlintError
from benchlint.core.files import read_bounded, read_with, write_atomically
from benchlint.core.findings import Report
from benchlint.core.limits import MAX_FILE_BYTES
from benchlint.core.source import Source
from benchlint.core.steps import Work, finish, in_turns
from benchlint.document.loader import too_large
from benchlint.lint.engine import check_bytes
from benchlint.project.settings import Project
from benchlint.project.targets import Target
from benchlint.rules.errors import SlowRuleError
from benchlint.rules.ruleset import Ruleset
from benchlint.spec.data_card import cards_of
from benchlint.spec.diagnose.recognition import has_root_line_anywhere

if TYPE_CHECKING:
    from benchlint.lint.changes.comparison import Earlier
    from benchlint.project.history import Version

_FILES_PER_BATCH = 40
_LARGEST_IN_TURNS = 20_000


class Checked(NamedTuple):
    """The result of checking, and perhaps fixing, one file."""

    report: Report
    # Standard input after `--fix`.
    content: bytes = b""
    diff: str = ""
    data_cards: tuple[str, ...] = ()
    # Why the fixes could not be written.
    refusal: BenchlintError | None = None


# A refusal is returned and not raised, so that the other files are still checked.
Result = Checked | BenchlintError


@dataclass
class Job:
    """What to do with each file. A worker process has a copy of its own."""

    request: Request
    project: Project
    # With `--against`, the earlier version of each file that is not new, by its path.
    versions: dict[str, "Version"] = field(default_factory=dict)
    _slow_rule: SlowRuleError | None = None

    def run(self, targets: Sequence[Target]) -> Iterator[Result]:
        """Yield each file's result, in order."""
        for batch in batches_of(targets):
            yield from in_turns(map(self._result_of, batch))

    def _result_of(self, target: Target) -> Work[Result]:
        steps = self._do(target)
        try:
            while not self._slow_rule:
                yield next(steps)
            return self._slow_rule
        except StopIteration as end:
            checked: Checked = end.value
            return checked
        except SlowRuleError as refusal:
            # Each further file could take as long, so they all get this refusal unchecked.
            self._slow_rule = refusal
            return refusal
        except BenchlintError as refusal:
            return refusal

    def leaves_out(self, target: Target) -> bool:
        """Whether `--force-exclude` is given, and the config leaves this file out."""
        if not self.request.force_exclude or not target.path:
            return False
        configs = self.project.configs
        return configs.excludes(target.path) or configs.includes(target.path) is False

    def _do(self, target: Target) -> Work[Checked]:
        request = self.request
        ruleset, fail_on, _ = self.project.settings_for(target.path)
        data = target.read()
        if target.is_stdin and request.writes_fixes and len(data) > MAX_FILE_BYTES:
            # Only a part was read, and an editor would take that part for the whole file.
            raise BenchlintError(f"cannot fix standard input: {too_large().message}")
        content = data if target.is_stdin else b""
        if target.is_stdin and self.leaves_out(target):
            return Checked(Report(target.name, unrelated=True), content)
        skip = (target.is_found or request.skip_unrelated) and not _is_oversized_spec(target, data)
        version = self.versions.get(target.path or "")
        earlier = version.read() if version and version.data not in (None, data) else None
        steps = check_bytes.in_steps(
            target.name, data, target.path, ruleset, skip_unrelated=skip, earlier=earlier
        )
        # A large file takes no turns, or a whole batch of them would be in memory at once.
        source, report = (yield from steps) if len(data) <= _LARGEST_IN_TURNS else finish(steps)
        if earlier and report.unrelated:
            report = earlier.deletion(target.name, ruleset)
        done = Checked(report, content)
        may_fix = (request.fix or request.diff) and not target.is_dependant
        if may_fix and any(finding.fix for finding in report.findings):
            if version and not earlier and request.writes_fixes:
                # The fixes could weaken an unchanged file, so compare them with its present text.
                earlier = version.read(data)
            done = self._fixed(done, target, source, ruleset, earlier)
        report, cards = done.report, cards_of(source, done.report.blocks)
        return done._replace(report=report._replace(blocks=(), fail_on=fail_on), data_cards=cards)

    def _fixed(
        self,
        done: Checked,
        target: Target,
        source: Source,
        rules: Ruleset,
        earlier: "Earlier | None",
    ) -> Checked:
        """Show the fixes, or apply them and report what is left."""
        from benchlint.lint.diff import unified_diff
        from benchlint.lint.fixer import fix

        unsafe = self.request.unsafe_fixes
        fixed, report = fix(source, done.report, rules, unsafe=unsafe, earlier=earlier)
        if self.request.diff:
            return done._replace(diff=unified_diff(source, fixed))
        if fixed is source:
            return done._replace(report=report)
        if target.is_stdin:
            return Checked(report, fixed.encode())
        try:
            _write_back(target.name, source.encode(), fixed.encode())
        except BenchlintError as refusal:
            return done._replace(refusal=refusal)
        return Checked(report)


def batches_of(targets: Sequence[Target]) -> list[Sequence[Target]]:
    return [targets[at : at + _FILES_PER_BATCH] for at in range(0, len(targets), _FILES_PER_BATCH)]


def _is_oversized_spec(target: Target, data: bytes) -> bool:
    """Whether a file is past the size limit and has a spec anywhere in it."""
    is_cut_short = len(data) > MAX_FILE_BYTES and not target.is_stdin
    if is_cut_short and os.path.isfile(target.name):
        return read_with(target.name, has_root_line_anywhere)
    return False


def _write_back(name: str, before: bytes, after: bytes) -> None:
    if not os.path.isfile(name):
        raise BenchlintError(f"cannot fix {name}: it is not a regular file", "pipe it to `--fix -`")
    if read_bounded(name) not in (before, after):
        raise BenchlintError(f"{name} changed while it was being fixed", "run the command again")
    write_atomically(name, after)
