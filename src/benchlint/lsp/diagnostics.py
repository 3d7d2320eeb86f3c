"""Findings as diagnostics, and their fixes as code actions."""

from lsprotocol import types

from benchlint.api.buffers import Buffer
from benchlint.core.findings import LEVELS, Finding
from benchlint.core.source import Edit
from benchlint.lint.fixer import fix
from benchlint.lsp.positions import Positions

FIX_ALL = "source.fixAll.benchlint"
_SOURCE = "benchlint"


def _diagnostic(finding: Finding, positions: Positions) -> types.Diagnostic:
    severity = types.DiagnosticSeverity(LEVELS.index(finding.level) + 1)
    return types.Diagnostic(
        positions.of_finding(finding),
        finding.message_and_help,
        severity,
        code=finding.rule,
        source=_SOURCE,
    )


def diagnostics(buffer: Buffer, positions: Positions) -> list[types.Diagnostic]:
    found = [_diagnostic(finding, positions) for finding in buffer.report.findings]
    if refusal := buffer.refusal:
        causes = (f"{each.file}:{each.line}: {each.message}" for each in refusal.findings)
        lines = (
            refusal.message,
            *causes,
            refusal.help,
            "the findings here may differ from `check`'s",
        )
        top, message = positions.range(0, 0), "\n".join(filter(None, lines))
        found.append(types.Diagnostic(top, message, types.DiagnosticSeverity.Error, source=_SOURCE))
    return found


def code_actions(
    buffer: Buffer, positions: Positions, params: types.CodeActionParams
) -> list[types.CodeAction]:
    def change(*edits: Edit) -> types.WorkspaceEdit:
        changes = [types.TextEdit(positions.range(start, end), text) for start, end, text in edits]
        return types.WorkspaceEdit(changes={params.text_document.uri: changes})

    def is_wanted(kind: str) -> bool:
        """Return whether the editor asked for a kind, or for a wider one such as `source`."""
        only = params.context.only
        return not only or any(
            f"{kind}.".startswith(f"{getattr(each, 'value', each)}.") for each in only
        )

    lines = range(params.range.start.line + 1, params.range.end.line + 2)
    actions = [
        types.CodeAction(
            f"{finding.fix.title}{'' if finding.fix.safe else ' (unsafe)'}",
            types.CodeActionKind.QuickFix,
            [_diagnostic(finding, positions)],
            is_preferred=finding.fix.safe,
            edit=change(*finding.fix.edits),
        )
        for finding in buffer.report.findings
        if finding.fix and finding.line < lines.stop and finding.end_line >= lines.start
        if is_wanted("quickfix")
    ]
    # Without the project's config, we cannot tell which fixes its authors have turned off.
    if is_wanted(FIX_ALL) and (actions or params.context.only) and not buffer.refusal:
        fixed, _ = fix(buffer.source, buffer.report, buffer.ruleset, unsafe=False)
        if fixed is not buffer.source:
            whole = Edit(0, len(buffer.source.text), fixed.text)
            actions.append(types.CodeAction("Apply every safe fix", FIX_ALL, edit=change(whole)))
    return actions
