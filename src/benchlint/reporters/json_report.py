"""The JSON report."""

from benchlint.reporters.encoding import as_json
from benchlint.reporters.run import Run

_FIELDS = ("rule", "level", "message", "help", "file", "line", "column", "end_line", "end_column")


def render(run: Run) -> str:
    findings = [
        {
            **{field: getattr(finding, field) for field in _FIELDS},
            "path": finding.path,
            "fixable": run.is_fixable(finding),
        }
        for finding in run.findings
    ]
    summary = {
        "files": len(run.checked),
        "errors": run.levels["error"],
        "warnings": run.levels["warning"],
        "infos": run.levels["info"],
        "skipped_files": run.passed_over,
        "refused_files": len(run.refusals),
        "skipped_rules": len(run.skipped),
        **{field: run.total(field) for field in ("fixed", "waived", "baselined")},
    }
    return as_json({"version": 1, "findings": findings, "summary": summary})
