"""GitLab's Code Quality report."""

from benchlint.core.findings import Finding
from benchlint.reporters.code_hosts import with_fingerprints
from benchlint.reporters.encoding import as_json
from benchlint.reporters.run import Run

_SEVERITIES = {"error": "major", "warning": "minor", "info": "info"}


def render(run: Run) -> str:
    return as_json([_issue(*each) for each in with_fingerprints(run)])


def _issue(finding: Finding, path: str, fingerprint: str) -> dict[str, object]:
    return {
        "description": f"{finding.rule}: {finding.message}",
        "check_name": finding.rule,
        "fingerprint": fingerprint,
        "severity": _SEVERITIES[finding.level],
        "location": {"path": path, "lines": {"begin": finding.line, "end": finding.end_line}},
    }
