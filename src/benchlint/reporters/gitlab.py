"""GitLab's Code Quality report."""

from benchlint.reporters.encoding import as_json, fingerprinted
from benchlint.reporters.run import Run

_SEVERITIES = {"error": "major", "warning": "minor", "info": "info"}


def render(run: Run) -> str:
    return as_json(
        [
            {
                "description": f"{finding.rule}: {finding.message}",
                "check_name": finding.rule,
                "fingerprint": fingerprint,
                "severity": _SEVERITIES[finding.level],
                "location": {
                    "path": run.repository_paths[finding.file],
                    "lines": {"begin": finding.line, "end": finding.end_line},
                },
            }
            for finding, fingerprint in fingerprinted(run)
        ]
    )
