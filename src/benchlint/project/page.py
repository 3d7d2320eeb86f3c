"""The gate's HTML page, which must never show the verdict of an earlier run."""

import os
from collections.abc import Iterable

from benchlint.core.errors import BenchlintError
from benchlint.core.files import read_with
from benchlint.core.patterns import regex
from benchlint.project.outputs import refuse_to_overwrite, write_output

_HTML = regex(r"(?is)\s*(?:<\?xml.*?\?>\s*|<!--.*?-->\s*)*<(?:!doctype\s+html|html)\b")
_NO_VERDICT = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>No verdict</title>
<h1>No verdict</h1>
<p>The last run of <code>benchlint gate</code> did not finish. Its output says why.</p>
</html>
"""


def claim_page(page: str, inputs: Iterable[str]) -> None:
    """Refuse a page that would overwrite anything but HTML, and withdraw the last run's.

    It is withdrawn before the run, since a process that is killed cannot tidy up.
    """
    if os.path.isfile(page) and os.path.getsize(page) and not _is_html(page):
        message = f"{page} is not an HTML page, so `--report` does not overwrite it"
        raise BenchlintError(message, "give the page its own name: `--report report.html`")
    withdraw_page(page, inputs)


def withdraw_page(page: str, inputs: Iterable[str] = ()) -> None:
    """Replace the page of an earlier run with one that says that there is no verdict."""
    refuse_to_overwrite(page, inputs)
    if os.path.isfile(page) and _is_html(page):
        write_output(page, _NO_VERDICT)


def _is_html(path: str) -> bool:
    start = read_with(path, lambda file: file.read(4096))
    return bool(_HTML.match(start.decode("utf-8-sig", "replace")))
