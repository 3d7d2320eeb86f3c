"""Findings that a project has accepted for now, by file, rule, data path and fault."""

import json
import os
from collections import Counter, defaultdict

from pydantic_core import ValidationError

from benchlint.core.errors import BenchlintError
from benchlint.core.files import is_inside, read_all, relative_path, shortest_name, write_atomically
from benchlint.core.findings import Finding, Report
from benchlint.core.phrases import plain
from benchlint.core.strict import Strict, mistakes_in
from benchlint.rules.ruleset import Ruleset

VERSION = 2
_READABLE_VERSIONS = (1, VERSION)
# The rule, the data path and the fault. Entries of version 1 have no fault, and hide any.
_Key = tuple[str, str, str | None]


class _Entry(Strict):
    file: str
    rule: str
    path: str
    fault: str | None = None
    count: int


class _Stored(Strict):
    version: int
    findings: list[_Entry]


class Baseline:
    """Files are named from the baseline's own folder, so it works from anywhere."""

    def __init__(self, path: str, *, may_be_new: bool = False) -> None:
        self._path = path
        self._name = shortest_name(path)
        self._folder = os.path.realpath(os.path.dirname(path))
        self._known: dict[str, Counter[_Key]] = defaultdict(Counter)
        if os.path.exists(path):
            for entry in self._read().findings:
                self._known[entry.file][entry.rule, entry.path, entry.fault] += entry.count
        elif not may_be_new:
            help = "create it with `--update-baseline`"
            raise BenchlintError(f"the baseline {self._name} does not exist", help)

    def hide_known(self, path: str, report: Report, ruleset: Ruleset) -> Report:
        left = self._known[self._name_of(path)].copy() if report.findings else Counter()
        new = []
        for finding in report.findings:
            keys = ((finding.rule, finding.path, fault) for fault in (finding.fault, None))
            key = next((key for key in keys if left[key] > 0), None)
            if key and _can_be_hidden(finding, ruleset):
                left[key] -= 1
            else:
                new.append(finding)
        return report._replace(findings=tuple(new), baselined=len(report.findings) - len(new))

    def record(self, path: str, report: Report, ruleset: Ruleset) -> None:
        """Replace a file's entries with its findings. Those of rules that did not run are kept."""
        file = self._name_of(path)
        found: Counter[_Key] = Counter(
            (finding.rule, finding.path, finding.fault)
            for finding in report.findings
            if _can_be_hidden(finding, ruleset)
        )
        for key, count in self._known[file].items():
            if not report.readable or key[0] not in ruleset.enabled or key[0] in report.skipped:
                found[key] = max(count, found[key])
        self._known[file] = found

    def forget_deleted(self, folder: str) -> None:
        folder = os.path.realpath(folder)
        for file in list(self._known):
            path = os.path.normpath(os.path.join(self._folder, file))
            if is_inside(path, folder) and not os.path.lexists(path):
                del self._known[file]

    def save(self) -> None:
        # One entry a line keeps diffs and merges small.
        lines = []
        for file, known in self._known.items():
            for (rule, path, fault), count in known.items():
                recorded = {} if fault is None else {"fault": fault}
                entry = {"file": file, "rule": rule, "path": path, **recorded, "count": count}
                lines.append(f"  {json.dumps(entry)}")
        body = "\n" + ",\n".join(sorted(lines)) + "\n" if lines else ""
        write_atomically(self._path, f'{{"version": {VERSION}, "findings": [{body}]}}\n'.encode())

    def _name_of(self, path: str) -> str:
        folder, name = os.path.split(path)
        real = os.path.join(os.path.realpath(folder), name)
        return relative_path(real, self._folder).replace(os.sep, "/")

    def _read(self) -> _Stored:
        refusal = f"{self._name} is not a baseline"
        help = "restore it, or delete it and run with `--update-baseline`"
        try:
            data = json.loads(read_all(self._path).strip() or b'{"version": 1, "findings": []}')
        except (ValueError, RecursionError) as error:
            where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise BenchlintError(f"{refusal}: it is not valid JSON{where}", help) from None
        if isinstance(data, dict) and data.get("version", VERSION) not in _READABLE_VERSIONS:
            message = (
                f"the baseline {self._name} has version {plain(data['version'])}, "
                f"but this release reads only up to {VERSION}"
            )
            raise BenchlintError(message, "upgrade benchlint")
        try:
            return _Stored.model_validate(data)
        except ValidationError as failure:
            first = mistakes_in(_Stored, failure)[0]
            raise BenchlintError(f"{refusal}: {first.message}", help) from None


def _can_be_hidden(finding: Finding, ruleset: Ruleset) -> bool:
    rule = ruleset.rules[finding.rule]
    return not rule.is_always_on and rule.family != "CHANGE"
