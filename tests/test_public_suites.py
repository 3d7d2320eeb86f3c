import json

import pytest
from ruamel.yaml import YAML
from support import shared, write

from benchlint.core.errors import BenchlintError
from benchlint.core.source import Source, format_path
from benchlint.core.steps import finish
from benchlint.document.events import PARSER_ERRORS
from benchlint.expr.runtime import Scope
from benchlint.rules.plan import Plan
from benchlint.rules.rule import Rule

pytestmark = [pytest.mark.shared, pytest.mark.filterwarnings("ignore")]


def pure_parser_reads(text):
    try:
        list(YAML(typ="safe", pure=True).parse(text))
    except PARSER_ERRORS:
        return False
    return True


def test_yaml_is_judged_as_well_as_the_pure_parser_judges_it(benchlint):
    cases = json.loads(shared("yaml-test-suite.json").read_bytes())
    ours = theirs = 0
    for case in cases:
        found = benchlint("check", write("case.yaml", case["yaml"]), "--format=json").json[
            "findings"
        ]
        ours += case["valid"] != any(
            each["rule"].startswith("YAML.") and each["level"] == "error" for each in found
        )
        theirs += case["valid"] == pure_parser_reads(case["yaml"])
    assert len(cases) == 402
    assert ours >= max(theirs, 351)


def test_a_valid_selector_gives_the_right_nodes_or_is_refused():
    right, wrong = 0, []
    for case in json.loads(shared("jsonpath-cts.json").read_bytes())["tests"]:
        try:
            plan = Plan([Rule("T.A", "error", [case["selector"]], "false")])
        except BenchlintError:
            continue
        failures = finish(plan.run(Scope(case.get("document", {}), Source("", "")))).failures
        if not case.get("invalid_selector"):
            found = []
            for failure in failures:
                node = case["document"]
                for step in failure.path:
                    node = node[step]
                found.append(json.dumps(node))
            if sorted(found) == sorted(
                map(json.dumps, case.get("results", [case.get("result")])[0])
            ):
                right += 1
            else:
                wrong.append((case["selector"], [format_path(each.path) for each in failures]))
    assert wrong == []
    assert right > 250
