import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient
from support import COMMAND, COMPLETE, MINIMAL, edited, write

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


class Editor:
    def __init__(self):
        self.client = LanguageClient("test", "1")
        self.document = types.TextDocumentIdentifier(Path("spec.yaml").resolve().as_uri())
        self.published = asyncio.Queue()
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: self.published.put_nowait(params)
        )

    async def diagnostics(self):
        return list((await asyncio.wait_for(self.published.get(), 60)).diagnostics)

    async def type(self, text):
        document = types.VersionedTextDocumentIdentifier(2, self.document.uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        return await self.diagnostics()

    async def type_to_cursor(self, text):
        """`¦` is the cursor."""
        await self.type(text.replace("¦", ""))
        lines = text.partition("¦")[0].split("\n")
        return types.Position(len(lines) - 1, len(lines[-1]))


@asynccontextmanager
async def opened(encoding="utf-16"):
    editor = Editor()
    client = editor.client
    await client.start_io(*COMMAND, "lsp")
    general = types.GeneralClientCapabilities(position_encodings=[encoding])
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities(general=general)))
    item = types.TextDocumentItem(editor.document.uri, "yaml", 1, COMPLETE)
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    try:
        assert await editor.diagnostics() == []
        yield editor
    finally:
        await client.shutdown_async(None)
        client.exit(None)
        await client.stop()


def codes(diagnostics):
    return [each.code for each in diagnostics]


@pytest.mark.parametrize(("encoding", "column"), [("utf-16", 36), ("utf-8", 40), ("utf-32", 35)])
async def test_diagnostics_count_in_the_negotiated_units(encoding, column):
    async with opened(encoding) as editor:
        (found,) = await editor.type(
            edited("fog, severity: [1, 3, 5]", "a😀\u2028, severity: [1, 3, 3]", text=MINIMAL)
        )
        assert found.range == types.Range(types.Position(3, column), types.Position(3, column + 1))


async def test_a_spec_that_does_not_parse_is_not_clean_and_other_yaml_is():
    async with opened() as editor:
        assert codes(await editor.type(edited("[val, test]", "[val, test"))) == ["YAML.UNCLOSED"]
        assert await editor.type("services: [") == []


async def test_config_is_read_again_when_it_changes():
    async with opened() as editor:
        text = edited("B: 10000", "B: 500")
        assert codes(await editor.type(text)) == ["REPORT.RESAMPLES_FEW"]
        write("benchlint.toml", 'ignore = ["REPORT"]')
        assert await editor.type(text) == []
        write("benchlint.toml", "ingore = []")
        assert "unknown key `ingore`" in (await editor.type(text))[-1].message


async def test_quick_fixes():
    async with opened() as editor:
        (found,) = await editor.type(edited("norm: Linf", "norm: l_inf"))
        params = types.CodeActionParams(
            editor.document, found.range, types.CodeActionContext([found])
        )
        one, every = await editor.client.text_document_code_action_async(params)
        assert list(one.edit.changes[editor.document.uri]) == [types.TextEdit(found.range, "Linf")]
        assert every.edit.changes[editor.document.uri][0].new_text == COMPLETE


async def test_hover_explains_keys_and_rules():
    async with opened() as editor:
        for line, says in {
            "st¦eps: 100": "Iterations of the attack.",
            "steps: ¦3": "overstates robust accuracy",
            "steps: 3 # benchlint: ignore[ADV.STE¦PS_FEW]": "overstates robust accuracy",
        }.items():
            position = await editor.type_to_cursor(edited("steps: 100", line))
            hover = await editor.client.text_document_hover_async(
                types.HoverParams(editor.document, position)
            )
            assert says in hover.contents.value


async def test_completion_offers_what_fits_half_typed_text():
    async with opened() as editor:
        for text, expected in {
            edited("steps: 100", "ste¦"): ["steps: ", "queries: ", "isolated: "],
            edited("norm: Linf", "norm: ¦"): ["Linf", "L2", "L1"],
            edited("targeted: false", "targeted: f¦"): ["true", "false"],
            edited("[drift_kl, psi]", "[drift_kl, ¦"): ["psi"],
            edited("{p50: 8, p95: 0.03 s, p99: 60}", "{p50: 8, ¦}"): ["p95: ", "p99: "],
            edited("steps: 100", "steps: 100 # ¦"): [],
            "rob¦": ["robustness: ", "metrology: "],
        }.items():
            position = await editor.type_to_cursor(text)
            items = await editor.client.text_document_completion_async(
                types.CompletionParams(editor.document, position)
            )
            assert [item.text_edit.new_text for item in items] == expected
