"""The time from an edit to its diagnostics, through the language server's own pipes."""

import json
import random
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

import specs
from timing import BENCHLINT

_EDITS = 500


def run(chance: random.Random) -> None:
    server = subprocess.Popen([*BENCHLINT, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert server.stdin and server.stdout
    requests, replies = server.stdin, server.stdout

    def exchange(**message: Any) -> float:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        started = time.perf_counter()
        requests.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        requests.flush()
        headers = list(iter(replies.readline, b"\r\n"))
        replies.read(int(headers[0].split()[1]))
        return (time.perf_counter() - started) * 1000

    document = {"uri": Path("edited.yaml").resolve().as_uri(), "version": 0}
    exchange(id=1, method="initialize", params={"capabilities": {}})
    opened = {**document, "languageId": "yaml", "text": specs.text(chance)}
    exchange(method="textDocument/didOpen", params={"textDocument": opened})
    kinds = {
        "no findings": str,
        "9 findings": specs.with_findings,
        "a syntax error": lambda text: text.replace("[val, test]", "[val, test"),
    }
    print("\n| An edit that leaves | Median | 95th percentile |\n|---|--:|--:|")
    for name, change in kinds.items():
        edits = [[{"text": change(specs.text(chance))}] for _ in range(_EDITS)]
        times = [
            exchange(
                method="textDocument/didChange",
                params={"textDocument": document, "contentChanges": edit},
            )
            for edit in edits
        ]
        median, tail = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"| {name} | {median:.1f} ms | {tail:.1f} ms |")
    server.communicate()
