import json
import re

import pytest
from ruamel.yaml import YAML
from support import CHAPTER, COMPLETE, EXAMPLES, MINIMAL, edited, write


@pytest.mark.parametrize("name", ["minimal.yaml", "complete.yaml", "gate/spec.yaml"])
def test_examples_draw_no_finding(benchlint, name):
    write("data-card.yaml", (EXAMPLES / "data-card.yaml").read_bytes())
    spec = write("spec.yaml", (EXAMPLES / name).read_bytes())
    assert benchlint("check", spec, "--fail-on=info") == (0, "Checked 1 file: no findings.\n", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_places_are_the_same_however_the_file_is_saved(benchlint, encoding, newline):
    text = edited("name: fog, severity: [1, 3, 5]", "name: 雾😀, severity: [1, 3, 3]", text=MINIMAL)
    write("spec.yaml", text.replace("\n", newline).encode(encoding))
    (finding,) = benchlint("check", "spec.yaml", "--format=json").json["findings"]
    assert [finding[key] for key in ("line", "column", "end_column")] == [4, 35, 36]


def test_json_is_read(findings):
    data = YAML(typ="safe", pure=True).load(edited("steps: 100", "steps: 0", "reverb", "雾😀"))
    for layout in {"indent": "\t"}, {"separators": (",", ":")}:
        assert findings(json.dumps(data, **layout)) == [
            ("ADV.PARAMS_VALID", "0", "`steps` is 0, but must be at least 1")
        ]


def test_the_chapters_fragment_passes_with_one_warning_for_its_colons(findings):
    rules = [rule for rule, _, _ in findings(CHAPTER, "--select=YAML")]
    assert rules == ["YAML.TIGHT_COLON"]


def test_flush_left_text_is_checked_as_it_was_meant(findings):
    flat = re.sub(r"(?m)^ +", "", CHAPTER).replace("\n", "\n\n")
    first, *rest = findings(flat)
    assert first[:2] == ("SPEC.LOST_INDENT", "robustness")
    assert rest == findings(CHAPTER)


@pytest.mark.parametrize(
    "addition",
    [
        "x-home: {url: http://example.org/a, at: 12:30}",
        "x-list: [a:b]",
        "data: !include data.yaml",
        "released: 2025-02-30",
        "title: 鲁棒性，偏移：“对抗”",
        "notes: |\n  ```\n  a:b\n  ```",
        "metrics: [F1_macro]",
        "learning_rate: 1e-3",
    ],
)
def test_the_host_files_own_yaml_is_left_alone(findings, addition):
    assert findings(f"{COMPLETE}{addition}\n") == []


@pytest.mark.parametrize(
    ("old", "new", "rule", "marked", "says"),
    [
        ("    steps: 100", "\tsteps: 100", "YAML.TAB", "\t", "tab"),
        (
            "    steps: 100",
            "\xa0\xa0\xa0\xa0steps: 100",
            "YAML.STRAY_CHARACTER",
            "\xa0",
            "no-break",
        ),
        (
            "    steps: 100",
            "\u3000\u3000steps: 100",
            "YAML.STRAY_CHARACTER",
            "\u3000",
            "ideographic",
        ),
        ("steps: 100", "steps：100", "YAML.STRAY_CHARACTER", "：", "full-width"),
        ("[val, test]", "[val，test]", "SPEC.STRAY_CHARACTER", "，", "full-width"),
        ("norm: Linf", "norm: “Linf”", "SPEC.STRAY_CHARACTER", "“", "curly quote"),
        ("[val, test]", "[val, test", "YAML.UNCLOSED", "[", "never closed"),
        ("norm: Linf", 'norm: "Linf', "YAML.UNCLOSED", '"', "not closed"),
        (
            "restarts: 3",
            "restarts: 3\n    steps: 3",
            "YAML.DUPLICATE_KEY",
            "steps",
            "already set on line",
        ),
        ("benchmark: key", "```yaml\nbenchmark: key", "YAML.CODE_FENCE", "```yaml", "fence"),
        ("    steps: 100", "    // tuned\n    steps: 100", "YAML.SYNTAX", "//", "comment"),
        ("steps: 100", "steps: *many", "YAML.SYNTAX", "*many", "no anchor"),
        ("    steps: 100", "   steps: 100", "YAML.SYNTAX", "s", "indentation"),
        ("  metrics:", "<<<<<<< HEAD\n  metrics:", "YAML.SYNTAX", "<<<<<<< HEAD", "merge conflict"),
    ],
)
def test_a_file_that_cannot_be_read_has_its_cause_named(findings, old, new, rule, marked, says):
    ((found, text, message),) = findings(edited(old, new))
    assert (found, text) == (rule, marked)
    assert says in message


def test_a_bad_alias_is_marked_and_its_anchor_named(findings):
    text = "x-none: &none 0\n" + edited("epsilon: 0.004", "epsilon: *none")
    message = "`epsilon` is 0, but must be greater than 0 (through the anchor `&none` on line 1)"
    assert findings(text) == [("ADV.PARAMS_VALID", "*none", message)]


def test_merge_keys_supply_values(findings):
    text = "x-run: &run {steps: 0, restarts: 3}\n" + edited("restarts: 3", "<<: *run")
    assert findings(text) == []


def test_every_document_is_checked(findings):
    text = f"{MINIMAL}---\nkind: other\n---\n{edited('units: SI', 'units: CGS', text=MINIMAL)}"
    assert findings(text) == [
        ("METROLOGY.SI_AND_CHECKDIM", "CGS", "`units` is `CGS`, but must be `SI`")
    ]


LAUGHS = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]\n" for n in range(1, 12)
)


@pytest.mark.parametrize(
    ("addition", "rule"),
    [
        ("a: " + "[" * 50_000, "LIMIT.DEPTH"),
        (LAUGHS, "LIMIT.ALIASES"),
        ("#" * (10 << 20), "LIMIT.SIZE"),
    ],
    ids=["depth", "aliases", "size"],
)
def test_limits_are_named_and_cannot_be_hidden(findings, addition, rule):
    assert [found for found, _, _ in findings(MINIMAL + addition, "--ignore=LIMIT")] == [rule]


def test_arithmetic_in_a_quantity_is_never_worked_out(findings):
    assert [rule for rule, _, _ in findings(edited("p50: 8", "p50: 9**9**9 ms"))] == [
        "SPEC.DIMENSION"
    ]


def test_tight_colons_are_read_when_they_are_the_whole_file(findings):
    found = findings('metrology:{units:"SI", check_dim:true}')
    assert [rule for rule, _, _ in found] == ["PRESENCE.ROBUSTNESS", "YAML.TIGHT_COLON"]


@pytest.mark.parametrize("old", ["( ell / c_ref )", "for 6h", "14d", "48 MiB", "343 m/s"])
def test_long_expressions_are_refused_whatever_is_selected(findings, old):
    found = findings(edited(old, old + " * 1" * 300), "--select=ADV")
    assert [rule for rule, _, _ in found] == ["LIMIT.LENGTH"]


def test_a_selected_rule_does_not_pass_a_formula_that_it_cannot_read(findings):
    found = findings(edited("( ell / c_ref )", "( ell"), "--select=METROLOGY.FORMULA_DIMENSION")
    assert [rule for rule, _, _ in found] == ["METROLOGY.FORMULA_DIMENSION"]


@pytest.mark.parametrize(("outer", "rules"), [(49, []), (50, ["LIMIT.DEPTH"])])
def test_nesting_is_counted_through_aliases(findings, outer, rules):
    text = f"{MINIMAL}a: &a {'[' * 50}{']' * 50}\nb: {'[' * outer}*a{']' * outer}\n"
    assert [rule for rule, _, _ in findings(text)] == rules


@pytest.mark.parametrize(("keys", "is_too_deep"), [(97, False), (98, True), (50_000, True)])
def test_indentation_is_restored_no_deeper_than_the_limit(findings, keys, is_too_deep):
    """Each unknown key is taken to hold the next, so the spaces would grow with their square."""
    text = "robustness:\nthresholds:\n" + "own:\n" * keys + "last: 1\ndrop_rel_max: 0.1\n"
    first = findings(text, "--select=SPEC.LOST_INDENT")[0][0]
    assert first == ("LIMIT.DEPTH" if is_too_deep else "SPEC.LOST_INDENT")


def test_a_value_is_not_placed_at_an_alias_that_another_mapping_merged(findings):
    templates = "x-a: &a {steps: 1}\nx-b: &b {norm: L2}\nx-c: {<<: {<<: *a}}\n"
    text = templates + "robustness: {adversarial: {<<: *b, steps: many}}\n"
    found = findings(text, "--select=SPEC.TYPE,ADV.PARAMS_VALID")
    assert [marked for rule, marked, _ in found if rule == "SPEC.TYPE"] == ["many"]
