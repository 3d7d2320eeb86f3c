import json
import re
import subprocess
import sys
from io import StringIO

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from ruamel.yaml import YAML
from support import CHAPTER, COMPLETE

from benchlint.core.source import Source
from benchlint.document.events import DOCUMENT_END, END, OTHER, fast_events, thorough_events
from benchlint.document.loader import load
from benchlint.document.writer import as_yaml
from benchlint.lint.engine import check, check_bytes
from benchlint.lint.fixer import fix
from benchlint.lint.reading import read
from benchlint.rules.ruleset import Ruleset

WORDS = st.sampled_from(
    ["a", "a:b", 'k:"v"', "http://x/y", "{k:v}", "x: y", "a #b", "雾", "", "k:[1]", "l1\nk:v\n"]
)
DATA = st.recursive(
    WORDS | st.integers(-9, 9) | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=10,
)
NAMED = st.recursive(
    WORDS | st.integers(0, 9),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["k", "a_b", "ρ"]), inner, min_size=1)
    ),
    max_leaves=10,
)
PIECES = st.sampled_from(
    [
        *"{}[],:#&*!|>'\"-?%\t\n\r \xa0：，“”\\\u2028\0",
        ": ",
        "- ",
        "<<: ",
        "&a ",
        "*a",
        "\n---\n",
        "null",
        "1e999",
        "no",
        "x-",
        "0",
        "[]",
        "{}",
        "```",
    ]
)


@st.composite
def damaged(draw, pieces=PIECES):
    text = draw(st.sampled_from([COMPLETE, CHAPTER]))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(pieces) + text[at + draw(st.integers(0, 6)) :]
    return text


def loaded(text):
    """The data, the problems, and whether any colon was tight."""
    documents, problems, _, tight_keys = load(Source("", text))
    return [document.data for document in documents], problems, bool(tight_keys)


@given(DATA, st.sampled_from([True, False, None]), st.sampled_from([10, 80]))
def test_ordinary_yaml_keeps_its_meaning(data, flow, width):
    yaml = YAML(typ="safe", pure=True)
    yaml.default_flow_style, yaml.width = flow, width
    yaml.dump({"data": data}, text := StringIO())
    # The URL makes the C parser refuse, so that the search for tight colons runs too.
    for extra in "", "--- {url: http://x}\n":
        documents, problems, is_tight = loaded(text.getvalue() + extra)
        assert (documents[:1], problems, is_tight) == ([yaml.load(text.getvalue())], [], False)


def tight(data):
    if isinstance(data, dict):
        return "{" + ", ".join(f"{key}:{tight(value)}" for key, value in data.items()) + "}"
    return f"[{','.join(map(tight, data))}]" if isinstance(data, list) else json.dumps(data)


@given(NAMED)
def test_tight_colons_are_read_as_meant(data):
    text = tight({"k": data})
    assert loaded(text) == ([{"k": data}], [], True)
    assert [problem.rule for problem in read(Source("", text)).problems] == ["YAML.TIGHT_COLON"]


@given(damaged().map(str.encode) | st.binary() | st.lists(PIECES).map("".join).map(str.encode))
def test_any_file_gets_findings_with_real_places(data):
    source, report = check_bytes("spec.yaml", data, None, Ruleset.load())
    assert report.findings or report.blocks
    for finding in report.findings:
        assert (1, 1) <= (finding.line, finding.column) <= (finding.end_line, finding.end_column)
        assert finding.end_line <= len(source.line_starts)


@given(damaged(PIECES | st.sampled_from(["", "X", "_", "100"])), st.booleans())
def test_fixing_settles_and_the_result_parses(text, unsafe):
    source, ruleset = Source("spec.yaml", text), Ruleset.load()
    fixed, report = fix(source, check(source, ruleset), ruleset, unsafe=unsafe)
    assume(fixed.text != text)
    assert report.readable
    assert fix(fixed, check(fixed, ruleset), ruleset, unsafe=unsafe)[0].text == fixed.text


@pytest.mark.parametrize(
    "text", [COMPLETE, "a: &x [!t 1, {'b': \"c\"}]\n---\n- *x\n- &y !!str 2\n"], ids=range(2)
)
def test_both_parsers_give_the_same_events(text):
    def essentials(events):
        kept = (event for event in events if event[0] not in (OTHER, DOCUMENT_END, END))
        return [
            (kind, start, anchor, tag, style or None, value)
            for kind, start, _, anchor, tag, style, value in kept
        ]

    assert essentials(fast_events(text)) == essentials(thorough_events(text))


OTHER_USER = "from ruamel.yaml import YAML; assert YAML(typ='safe').load('a: [1]') == {'a': [1]}"
READ = (
    "from benchlint.core.source import Source; from benchlint.document.loader import load;"
    "assert load(Source('', 'a: &x [1]')).documents[0].data == {'a': [1]}"
)
SHORT_CUT = "from benchlint.document.short_cut import take_over_c_parser as take"
# Stands for a release whose parser does not look its event classes up by name.
OTHER_RELEASE = """
import _ruamel_yaml, sys, types
other = sys.modules['_ruamel_yaml'] = types.ModuleType('_ruamel_yaml')
vars(other).update(vars(_ruamel_yaml))
"""


@pytest.mark.parametrize(
    "steps",
    [
        [READ, OTHER_USER],
        [SHORT_CUT, "assert take()", READ],
        [OTHER_RELEASE, SHORT_CUT, "assert not take()", READ, OTHER_USER],
    ],
    ids=["the library changes nothing", "the short cut works", "the short cut falls back"],
)
def test_ruamel_is_changed_only_on_request_and_if_that_works(steps):
    subprocess.run([sys.executable, "-c", "\n".join(steps)], check=True)


HOSTS_OWN = st.sampled_from(
    ["{python:3.10}", "[a，b]", "“Mine”", "\n  - a：b", "{k: 1e-3, on: no}", "*shared", "a\tb", "|\n  robustness:\n  thresholds:\n  \ta:b"]
)  # fmt: skip
SLIPS = st.sampled_from(
    [("{p50: 8", "{p50:8"), ("steps: 100", "steps：100"), ("[val, test]", "[val，test]"), ("Linf", "linf"), ("  thresholds:", "  tresholds:"), ("    steps", "\xa0\xa0\xa0\xa0steps"), ("steps: ", "steps:\t"), ("    primary", "  primary"), ('6h", ', '6h"，')]
)  # fmt: skip


@given(st.lists(HOSTS_OWN, min_size=1, max_size=3), SLIPS)
def test_a_safe_fix_never_changes_the_hosts_text(values, slip):
    host = "".join(f"own{index}: {value}\n" for index, value in enumerate(values))
    spec = COMPLETE.replace(*slip).replace("norm: ", "norm: &shared ", 1)
    source, ruleset = Source("spec.yaml", spec + host), Ruleset.load()
    fixed, _ = fix(source, check(source, ruleset), ruleset, unsafe=False)
    assert fixed.text.endswith(host)
    if "*shared" in values:
        assert ("&shared linf" in fixed.text) == ("&shared linf" in spec)


def test_a_whole_spec_is_restored_from_flush_left():
    data = YAML(typ="safe", pure=True).load(COMPLETE)
    # These hold keys of the author's own, whose depth the models cannot know.
    del data["robustness"]["natural_shifts"]["coverage"], data["metrology"]
    flat = re.sub(r"(?m)^ +", "", as_yaml(json.loads(json.dumps(data))))
    assert read(Source("", flat)).documents[0].data == data


def test_half_of_a_character_is_named_as_the_cause():
    [problem] = load(Source("", "a: \ud800\n")).problems
    assert problem.message == "the control character U+D800 is not allowed in YAML"
