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
    span, message = positions.of_finding(finding), finding.message_and_help
    return types.Diagnostic(span, message, severity, code=finding.rule, source=_SOURCE)


def diagnostics(buffer: Buffer, positions: Positions) -> list[types.Diagnostic]:
    found = [_diagnostic(finding, positions) for finding in buffer.report.findings]
    if refusal := buffer.refusal:
        causes = (f"{each.file}:{each.line}: {each.message}" for each in refusal.findings)
        caution = "the findings here may differ from `check`'s"
        message = "\n".join(filter(None, [refusal.message, *causes, refusal.help, caution]))
        top = positions.range(0, 0)
        found.append(types.Diagnostic(top, message, types.DiagnosticSeverity.Error, source=_SOURCE))
    return found


def code_actions(
    buffer: Buffer, positions: Positions, params: types.CodeActionParams
) -> list[types.CodeAction]:
    # A kind that the protocol names is an enum, and any other is text.
    wanted = [getattr(kind, "value", kind) for kind in params.context.only or ()]

    def change(*edits: Edit) -> types.WorkspaceEdit:
        changes = [types.TextEdit(positions.range(start, end), text) for start, end, text in edits]
        return types.WorkspaceEdit(changes={params.text_document.uri: changes})

    def is_wanted(kind: str) -> bool:
        """Return whether the editor asked for a kind, or for a wider one such as `source`."""
        return not wanted or any(f"{kind}.".startswith(f"{each}.") for each in wanted)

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
    if is_wanted(FIX_ALL) and (actions or wanted) and not buffer.refusal:
        fixed, _ = fix(buffer.source, buffer.report, buffer.ruleset, unsafe=False)
        if fixed is not buffer.source:
            whole = Edit(0, len(buffer.source.text), fixed.text)
            actions.append(types.CodeAction("Apply every safe fix", FIX_ALL, edit=change(whole)))
    return actions
