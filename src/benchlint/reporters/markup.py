"""Text inside Markdown."""

import re

from benchlint.phrases import printable

_MARKUP = re.compile(r"[\\`*\[\]<>&|~$]|(?<![^\W_])_|_(?![^\W_])")
# Code hosts make these into mentions, references and links even when they are escaped.
_LINKED = re.compile(r"(?i)[@#](?=\w)|:(?=//|[\w+-]+:)|www(?=\.)")


def escaped(text: str) -> str:
    return _LINKED.sub("\\g<0>&#8203;", _MARKUP.sub(r"\\\g<0>", printable(text)))
