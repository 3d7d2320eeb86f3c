"""SARIF 2.1.0."""

import os
from typing import Any
from urllib.parse import quote

from benchlint import __version__
from benchlint.core.findings import Finding
from benchlint.reporters.code_hosts import with_fingerprints
from benchlint.reporters.encoding import as_json
from benchlint.reporters.run import Run
from benchlint.rules.rule import Rule

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LEVELS = {"error": "error", "warning": "warning", "info": "note"}


def render(run: Run) -> str:
    found = {finding.rule for finding in run.findings}
    rules = [rule for id, rule in run.known_rules.items() if id in found or id in run.rules]
    indexes = {rule.id: index for index, rule in enumerate(rules)}
    results = [
        _result(finding, indexes[finding.rule], quote(os.fsencode(path)), fingerprint)
        for finding, path, fingerprint in with_fingerprints(run)
    ]
    driver = {"name": "benchlint", "version": __version__, "rules": list(map(_rule, rules))}
    only_run = {
        "tool": {"driver": driver},
        "invocations": [{"executionSuccessful": not run.refusals}],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return as_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [only_run]})


def _message(text: str) -> dict[str, str]:
    """Escape text for SARIF, in which `{0}` is a placeholder and `[text](target)` is a link."""
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "] (")}


def _rule(rule: Rule) -> dict[str, Any]:
    reason = rule.reason or rule.summary
    return {
        "id": rule.id,
        "shortDescription": _message(rule.summary),
        "fullDescription": _message(reason),
        "help": _message(f"{reason} Run `benchlint rules explain {rule.id}` for examples."),
        "defaultConfiguration": {"level": _LEVELS[rule.level]},
    }


def _result(finding: Finding, rule_index: int, uri: str, fingerprint: str) -> dict[str, Any]:
    region = {
        "startLine": finding.line,
        "startColumn": finding.column,
        "endLine": finding.end_line,
        "endColumn": finding.end_column,
    }
    location = {
        "physicalLocation": {"artifactLocation": {"uri": uri}, "region": region},
        "logicalLocations": [{"fullyQualifiedName": finding.path}],
    }
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": _LEVELS[finding.level],
        "message": _message(finding.message_and_help),
        "locations": [location],
        "partialFingerprints": {"benchlint/v1": fingerprint},
    }
