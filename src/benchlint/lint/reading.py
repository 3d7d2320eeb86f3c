"""Reads a file as its author meant it, and reports where that differs from how it is written."""

from collections.abc import Sequence
from dataclasses import replace

from benchlint.core.faults import fault_of_value
from benchlint.core.findings import Fix, Problem
from benchlint.core.phrases import count, show
from benchlint.core.source import Edit, Source, Span, apply_edits
from benchlint.document.loader import Loaded, load, unreadable
from benchlint.document.lookalikes import LineStarts, find_lookalikes, lookalike_problem
from benchlint.document.scanner import scan
from benchlint.document.tree import Document
from benchlint.spec.diagnose.pyyaml_syntax import refused_by_pyyaml
from benchlint.spec.diagnose.recognition import tight_roots
from benchlint.spec.ownership import Ownership


def read(source: Source) -> Loaded:
    """The documents as their author meant them."""
    loaded = _load_with_lost_spaces(source)
    if not loaded.readable:
        [problem] = loaded.problems
        is_stray = problem.rule == "YAML.STRAY_CHARACTER"
        return unreadable(_with_narrowest_fix(source, problem)) if is_stray else loaded
    if lookalikes := _in_our_blocks(source, find_lookalikes(source.text), loaded.documents):
        # What such text parses to is not what was meant, so checking it would only mislead.
        return unreadable(lookalike_problem("SPEC.STRAY_CHARACTER", source.text, lookalikes))
    if loaded.tight_keys:
        loaded.problems.append(_tight_colon_problem(source.text, *_colons_to_fix(source, loaded)))
    loaded.problems.extend(refused_by_pyyaml(source, loaded.documents))
    return loaded


def _load_with_lost_spaces(source: Source) -> Loaded:
    """Load the text with its lost indentation, and with a space in `robustness:{`."""
    loaded = load(source)
    flattened = None
    if not loaded.readable or any(each.has_empty_value for each in loaded.documents):
        from benchlint.spec.diagnose.indentation import lost_indentation

        flattened = lost_indentation(source.text)
    indents = flattened.fix.edits if flattened and flattened.fix else ()
    if indents:
        loaded = load(source, indents)
    if gaps := tight_roots(source.text, loaded.documents):
        loaded = load(source, [*indents, *gaps])
    if flattened and loaded.readable:
        loaded.problems.insert(0, flattened)
    return loaded


def _in_our_blocks(
    source: Source, lookalikes: Sequence[Edit], documents: Sequence[Document] = ()
) -> list[Edit]:
    """The look-alike characters that stand in our blocks.

    They can hide a block from the parser, so the text is also read with all of them replaced.
    """
    if not lookalikes:
        return []
    mended = replace(source, text=apply_edits(source.text, lookalikes))
    before, after = Ownership(documents), Ownership(_load_with_lost_spaces(mended).documents)
    lines, mended_lines = LineStarts(source), LineStarts(mended)
    ours, growth = [], 0
    for lookalike in sorted(lookalikes):
        start, mended_start = lookalike.start, lookalike.start + growth
        was_ours = before.is_ours(lines.first_content(start))
        if was_ours or after.is_ours(mended_lines.first_content(mended_start)):
            ours.append(lookalike)
        growth += len(lookalike.text) - (lookalike.end - lookalike.start)
    return ours


def _with_narrowest_fix(source: Source, problem: Problem) -> Problem:
    """Keep only the edits that the file needs to parse. Any in a host's value make it unsafe."""
    assert problem.fix
    edits = problem.fix.edits
    ours, lines = set(_in_our_blocks(source, edits)), LineStarts(source)
    structural = ours.union(edit for edit in edits if not lines.is_in_a_value(edit.start))
    for enough in ours, structural:
        if len(enough) == len(edits):
            return problem
        if enough and load(replace(source, text=apply_edits(source.text, enough))).readable:
            return lookalike_problem(problem.rule, source.text, sorted(enough))
    return problem._replace(fix=problem.fix._replace(safe=False))


def _colons_to_fix(source: Source, loaded: Loaded) -> tuple[Sequence[Span], bool]:
    """The tight keys to report now, and whether it is safe to add their spaces.

    The host's `{python:3.10}` is valid as one key, so a space there would change its data. Such
    colons are reported once the others have been fixed.
    """
    ownership = Ownership(loaded.documents)
    if all(ownership.is_only_ours(key.start) for key in loaded.tight_keys):
        return loaded.tight_keys, True
    # Other readers take the host's text as it is written, with no indentation restored.
    written = scan(source.text)
    hosts = {key for key in written.valid_as_text if not ownership.is_only_ours(key.start)}
    if not hosts:
        return loaded.tight_keys, True
    others = [key for key in written.tight_keys if key not in hosts]
    return others or sorted(hosts), bool(others)


def _tight_colon_problem(text: str, keys: Sequence[Span], safe: bool) -> Problem:
    """One problem for all the keys, each a span that ends in its colon."""
    names = [text[key.start : key.end] for key in keys]
    message = f"{show(names[0])} needs a space after its colon"
    if more := len(keys) - 1:
        message += f", as {'does' if more == 1 else 'do'} {count(more, 'more key')}"
    help = "add the space: without it, other YAML readers reject or misread the key"
    if not safe:
        help = "add the space if this is a key and a value; if it is all one name, put it in quotes"
    edits = tuple(Edit(key.end, key.end, " ") for key in keys)
    fix = Fix("Add a space after each colon", edits, safe)
    fault = fault_of_value(sorted(names))
    return Problem("YAML.TIGHT_COLON", message, keys[0], help, fix=fix, fault=fault)
