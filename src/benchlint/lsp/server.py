"""The requests that the server answers."""

import asyncio
import os
from contextlib import suppress

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from benchlint import __version__
from benchlint.api.buffers import Buffer, Checker
from benchlint.lsp.completion import completions
from benchlint.lsp.diagnostics import FIX_ALL, code_actions, diagnostics
from benchlint.lsp.hover import hover
from benchlint.lsp.positions import Positions
from benchlint.project.settings import Choices

# A data card or a baseline may have any name, so the server sorts out which changes matter.
_WATCHERS = types.Registration(
    "benchlint-inputs",
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
    types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")]),
)
# For editors that cannot watch files, such as Neovim on Linux.
_POLL_SECONDS = 1


def serve(choices: Choices) -> None:
    """Answer an editor on standard input and output until it says to exit.

    Each handler names the exact type of its parameter. Given a wider one, such as `object`,
    pygls would also pass it the server.
    """
    # Whole texts: pygls would also end a line at U+2028 when it applies a partial change.
    full = types.TextDocumentSyncKind.Full
    server = LanguageServer("benchlint", __version__, text_document_sync_kind=full)
    checker = Checker(choices)
    buffers: dict[str, tuple[Buffer, Positions]] = {}

    def publish(*uris: str) -> None:
        """Check these texts again, and all the open ones if a file that they depend on changed."""
        outdated = list(buffers) if checker.refresh() else []
        encoding = types.PositionEncodingKind(server.workspace.position_encoding).value
        for uri in dict.fromkeys([*uris, *outdated]):
            document = server.workspace.get_text_document(uri)
            buffer = checker.check(document.source, to_fs_path(uri))
            has_bom = document.source.startswith("\ufeff")
            buffers[uri] = buffer, Positions(buffer.source, encoding, has_bom=has_bom)
            found = types.PublishDiagnosticsParams(
                uri, diagnostics(*buffers[uri]), document.version
            )
            server.text_document_publish_diagnostics(found)

    def poll() -> None:
        asyncio.get_running_loop().call_later(_POLL_SECONDS, poll)
        publish()

    @server.feature(types.INITIALIZE)
    def on_initialize(params: types.InitializeParams) -> None:
        # Check as `benchlint check` would from the project's root, wherever the editor started us.
        with suppress(OSError):
            os.chdir(server.workspace.root_path or os.curdir)

    @server.feature(types.INITIALIZED)
    def on_initialized(params: types.InitializedParams) -> None:
        workspace = server.client_capabilities.workspace
        watching = workspace and workspace.did_change_watched_files
        if watching and watching.dynamic_registration:
            server.client_register_capability(types.RegistrationParams([_WATCHERS]))
        else:
            poll()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def on_edit(
        params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams,
    ) -> None:
        publish(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def on_save(params: types.DidSaveTextDocumentParams) -> None:
        publish(*buffers)

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def on_files_changed(params: types.DidChangeWatchedFilesParams) -> None:
        publish()

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def on_close(params: types.DidCloseTextDocumentParams) -> None:
        uri = params.text_document.uri
        buffers.pop(uri, None)
        server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    @server.feature(
        types.TEXT_DOCUMENT_CODE_ACTION,
        types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix, FIX_ALL]),
    )
    def on_code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
        opened = buffers.get(params.text_document.uri)
        return code_actions(*opened, params) if opened else []

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def on_hover(params: types.HoverParams) -> types.Hover | None:
        opened = buffers.get(params.text_document.uri)
        return hover(*opened, params.position) if opened else None

    @server.feature(
        types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[" ", "[", "{"])
    )
    def on_completion(params: types.CompletionParams) -> list[types.CompletionItem]:
        opened = buffers.get(params.text_document.uri)
        return completions(*opened, params.position) if opened else []

    server.start_io()
