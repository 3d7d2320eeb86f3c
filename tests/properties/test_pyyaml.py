"""The warning about other readers, against the real PyYAML."""

import json

import pytest
import yaml
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from benchlint.core.source import Source
from benchlint.document.scalars import NotAValue, old_reading, resolve
from benchlint.lint.engine import check
from benchlint.lint.fixer import fix
from benchlint.lint.reading import read
from benchlint.rules.ruleset import Ruleset

WARNING = "YAML.VERSION_DEPENDENT"
RULESET = Ruleset.load().with_enabled([WARNING])
PIECES = [*"0179_.:-+eExbo=", "<<", "2024-01-01", "T10:00:00", " 1:02:03", "Z", "inf", "nan", "no", "On", "y", "~"]  # fmt: skip
SCALARS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join)


def as_pyyaml_reads(text):
    try:
        return yaml.safe_load(text)
    except (yaml.YAMLError, ValueError):
        return NotAValue.ERROR


def are_same(left, right):
    return json.dumps(left, default=repr) == json.dumps(right, default=repr)


@settings(max_examples=1000)
@given(SCALARS)
@example("1:30.5")
@example("-1_0:30")
@example("0:30.")
@example("2024-1-1 1:02:03.5 +1")
@example("0x_")
def test_a_scalar_has_an_old_reading_exactly_when_pyyaml_differs(text):
    assume(text == text.strip() and ": " not in text + " " and not f"{text} ".startswith("- "))
    theirs, old = as_pyyaml_reads(f"- {text}"), old_reading(text)
    if isinstance(old, NotAValue):
        assert theirs is NotAValue.ERROR or (old is NotAValue.DATE and hasattr(theirs[0], "year"))
    else:
        assert are_same(theirs, [resolve(text) if old is None else old])


GAPS = st.sampled_from([" ", " ", " ", "\t", " \t"])
WORDS = st.sampled_from(
    ["a", "a?", "'a?'", "a\tb", '"a\tb"', "a#b", "http://x/y", "2024-01-01", "1:30.5", "=", "&k a", "&k.1 a", "'a \u2028 b'"]
)  # fmt: skip
ENDS = st.sampled_from(["", "", "\t", " # a\tb", "\t# c"])


@settings(max_examples=400)
@given(GAPS, GAPS, WORDS, WORDS, ENDS)
def test_a_file_is_warned_about_exactly_when_pyyaml_differs(first, second, word, other, end):
    text = f"robustness:\n  metrics:\n    primary:{first}[b,{second}{word}]{end}\n    curves:\n    - {other}\n"
    source = Source("spec.yaml", text)
    documents, _, readable, _ = read(source)
    assume(readable)
    report = check(source, RULESET)
    warned = any(finding.rule == WARNING for finding in report.findings)
    assert warned != are_same(as_pyyaml_reads(text), documents[0].data)
    assert (
        read(fix(source, report, RULESET, unsafe=False)[0]).documents[0].data == documents[0].data
    )


@pytest.mark.parametrize(
    ("written", "fixed"),
    [
        ("{2024-01-01: 5}", '{"2024-01-01": 5}'),
        ("{1:30.5: 5}", '{"1:30.5": 5}'),
        ("{a:\t5}", "{a: 5}"),
    ],
)
def test_a_bucket_is_fixed_so_that_pyyaml_agrees(written, fixed):
    text = "robustness:\n  natural_shifts:\n    coverage:\n      day: {}\n"
    source = Source("spec.yaml", text.format(written))
    assert fix(source, check(source, RULESET), RULESET, unsafe=False)[0].text == text.format(fixed)
