"""Valid YAML whose spaces, punctuation or anchors stop a harness that loads it with PyYAML."""

from collections.abc import Iterator, Sequence

from benchlint.core.findings import Fix, Problem
from benchlint.core.patterns import regex
from benchlint.core.phrases import count, show
from benchlint.core.source import Edit, Source, Span, span_holding
from benchlint.document.events import OLD_LINE_ENDS
from benchlint.document.tree import Document

_RULE = "YAML.VERSION_DEPENDENT"
_TABS_OR_COMMENT = regex(r"\t+|(?<!\S)#[^\r\n]*")
_OLD_ANCHOR = regex(r"[0-9A-Za-z_-]+")


def refused_by_pyyaml(source: Source, documents: Sequence[Document]) -> Iterator[Problem]:
    """One problem for each kind of such text, wherever in the file it is."""
    text = source.text
    if source.name.endswith(".json"):
        return
    if "\t" in text and not all(document.is_in_braces for document in documents):
        yield from _tabs(text, documents)
    if line_ends := [text.index(char) for char in OLD_LINE_ENDS if char in text]:
        at = min(line_ends)
        message = f"U+{ord(text[at]):04X} is text in YAML 1.2, but ends the line for PyYAML"
        yield Problem(_RULE, message, Span(at, at + 1), "replace it by a space or a new line")
    for document in documents:
        if "?" in text:
            yield from _question_marks(document)
        yield from _anchors(document)


def _tabs(text: str, documents: Sequence[Document]) -> Iterator[Problem]:
    """PyYAML takes a tab only in quotes, a block of text or a comment."""
    scalars = sorted({span for document in documents for _, _, span in document.scalars()})
    tabs: list[Span] = []
    changes_a_value, at = False, 0
    while found := _TABS_OR_COMMENT.search(text, at):
        scalar = span_holding(scalars, found.start())
        if scalar and text[scalar.start] in "'\"|>":
            at = scalar.end
            continue
        if found[0][0] == "\t":
            tabs.append(Span(*found.span()))
            changes_a_value |= scalar is not None
        at = found.end()
    if tabs:
        help = "use a space"
        if len(tabs) > 1:
            help += f"; the file has {count(len(tabs) - 1, 'more such tab')}"
        edits = tuple(Edit(*tab, " ") for tab in tabs)
        fix = Fix("Replace the tabs with spaces", edits, safe=not changes_a_value)
        message = "YAML 1.2 allows this tab, but PyYAML refuses the file"
        yield Problem(_RULE, message, tabs[0], help, fix=fix, fault=count(len(tabs), "tab"))


def _question_marks(document: Document) -> Iterator[Problem]:
    for path, _, span in document.scalars():
        written = document.text[span.start : span.end]
        is_plain = not written.startswith(("'", '"', "|", ">"))
        if is_plain and "?" in written and document.locate(path[:-1]).style in ("[", "{"):
            message = f"in brackets, PyYAML refuses or misreads the `?` in {show(written)}"
            yield Problem(_RULE, message, span, "put the text in quotes", path)


def _anchors(document: Document) -> Iterator[Problem]:
    seen = set()
    for name, start in document.anchors:
        if name in seen:
            message = f"PyYAML refuses a file that sets the anchor {show('&' + name)} twice"
            help = "give this one another name"
        elif not _OLD_ANCHOR.fullmatch(name):
            message = f"PyYAML refuses the name of the anchor {show('&' + name)}"
            help = "use only ASCII letters, digits, `-` and `_`"
        else:
            seen.add(name)
            continue
        start = document.text.index("&", start)
        yield Problem(_RULE, message, Span(start, start + len(name) + 1), help)
