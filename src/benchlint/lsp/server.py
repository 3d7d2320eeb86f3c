"""The requests that the server answers."""

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from benchlint import __version__
from benchlint.lsp.buffers import Buffer, Checker
from benchlint.lsp.completion import completions
from benchlint.lsp.diagnostics import FIX_ALL, code_actions, diagnostics
from benchlint.lsp.hover import hover
from benchlint.project.settings import Choices

_Edited = types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams


def serve(choices: Choices) -> None:
    # Whole texts: pygls would also end a line at U+2028 when it applies a partial change.
    full = types.TextDocumentSyncKind.Full
    server = LanguageServer("benchlint", __version__, text_document_sync_kind=full)
    checker = Checker(choices)
    buffers: dict[str, Buffer] = {}

    def publish(uri: str) -> None:
        document = server.workspace.get_text_document(uri)
        encoding = types.PositionEncodingKind(server.workspace.position_encoding).value
        buffers[uri] = buffer = checker.check(document.source, to_fs_path(uri), encoding)
        found = types.PublishDiagnosticsParams(uri, diagnostics(buffer), document.version)
        server.text_document_publish_diagnostics(found)

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def edited(params: _Edited) -> None:
        uri = params.text_document.uri
        for each in dict.fromkeys([uri, *buffers]) if checker.refresh() else [uri]:
            publish(each)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def saved(params: object) -> None:
        # Any file may be the config, a rule file or a data card of an open spec.
        checker.refresh()
        for uri in buffers:
            publish(uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        uri = params.text_document.uri
        buffers.pop(uri, None)
        server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    @server.feature(
        types.TEXT_DOCUMENT_CODE_ACTION,
        types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix, FIX_ALL]),
    )
    def on_code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
        buffer = buffers.get(params.text_document.uri)
        return code_actions(buffer, params) if buffer else []

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def on_hover(params: types.HoverParams) -> types.Hover | None:
        buffer = buffers.get(params.text_document.uri)
        return hover(buffer, params.position) if buffer else None

    @server.feature(
        types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[" ", "[", "{"])
    )
    def on_completion(params: types.CompletionParams) -> list[types.CompletionItem]:
        buffer = buffers.get(params.text_document.uri)
        return completions(buffer, params.position) if buffer else []

    server.start_io()
