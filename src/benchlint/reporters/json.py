"""The JSON report."""

from typing import Any

from benchlint.reporters.encoding import as_json
from benchlint.reporters.run import Run


def findings_as_data(run: Run) -> list[dict[str, Any]]:
    return [
        {
            "rule": finding.rule,
            "level": finding.level,
            "message": finding.message,
            "help": finding.help,
            "file": finding.file,
            "line": finding.line,
            "column": finding.column,
            "end_line": finding.end_line,
            "end_column": finding.end_column,
            "path": finding.path,
            "fixable": run.is_fixable(finding),
        }
        for finding in run.findings
    ]


def render(run: Run) -> str:
    summary = {
        "files": len(run.checked),
        "errors": run.levels["error"],
        "warnings": run.levels["warning"],
        "infos": run.levels["info"],
        "skipped_files": len(run.unrelated) + run.excluded,
        "refused_files": len(run.refusals),
        "skipped_rules": len(run.skipped),
        **{field: run.total(field) for field in ("fixed", "waived", "baselined")},
    }
    return as_json({"version": 1, "findings": findings_as_data(run), "summary": summary})
