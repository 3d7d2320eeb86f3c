"""A user's regular expression cannot hang a run."""

import os
import shutil
import signal
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import MINIMAL, process, write

import benchlint as library
from benchlint.api.buffers import Checker
from benchlint.core.errors import BenchlintError
from benchlint.expr import searching
from benchlint.lint.engine import check_bytes
from benchlint.project.settings import Choices
from benchlint.rules.ruleset import Ruleset

SLOW = "^([a-z0-9]+_?)+$"
LONG_NAME = "a" * 40 + "!"
IN_ASSERT = {"when": "$.x-team[*]", "assert": f"matches('{SLOW}')"}


def spec(*names):
    return f"{MINIMAL}x-team: {list(names)}\n"


@pytest.mark.parametrize(
    "rule",
    [
        IN_ASSERT,
        {"when": "$.x-team[*]", "if": f"matches('{SLOW}')", "assert": "true"},
        {"when": "$.x-team[*]", "assert": "false", "message": f"{{matches('{SLOW}')}}"},
        {"when": f"$.x-team[?(@ =~ '{SLOW}')]", "assert": "true"},
    ],
    ids=["assert", "if", "message", "when"],
)
def test_a_slow_pattern_is_refused_by_name(benchlint, rules, rule):
    result = benchlint("check", write("spec.yaml", spec(LONG_NAME)), *rules(rule))
    assert result.status == 2
    assert "the rule `T.A` in team.yaml was stopped" in result.err


def test_many_repeats_in_a_row_are_limited_too(benchlint, rules):
    options = rules({"when": "$.x-team[*]", "assert": f"matches('{'.*' * 12}z')"})
    assert benchlint("check", write("spec.yaml", spec("a" * 90)), *options).status == 2


@pytest.mark.parametrize(
    "rule", [IN_ASSERT, {"when": "$.x-team[?(@ =~ '^(\\\\w+-)+é$')]", "assert": "false"}]
)
def test_such_a_pattern_works_where_it_is_quick(findings, rules, rule):
    found = findings(spec("snr_drop", "a-é", "fog"), *rules(rule))
    assert [marked for _, marked, _ in found] == ["'a-é'"]


def test_threads_get_their_own_answers_and_change_nothing(rules):
    ruleset = Ruleset.load([rules(IN_ASSERT)[1]]).with_enabled(["T.A"])
    before = signal.getsignal(signal.SIGALRM), list(warnings.filters)

    def count_findings(name):
        try:
            return len(check_bytes("spec.yaml", spec(name).encode(), None, ruleset)[1].findings)
        except BenchlintError as error:
            return "T.A" in error.message and "refused"

    names = ["b" * 40 + "!", *(f"n{number}{'!' * (number % 2)}" for number in range(20))]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(count_findings, names)) == ["refused", *[0, 1] * 10]
    assert (signal.getsignal(signal.SIGALRM), warnings.filters) == before


def test_a_searching_process_that_dies_is_not_taken_for_a_slow_pattern(rules, monkeypatch):
    monkeypatch.setattr(sys, "executable", shutil.which("false"))
    file = write("spec.yaml", spec("never_searched_before"))
    with ThreadPoolExecutor(1) as new_thread:
        checking = new_thread.submit(library.check, file, rules=[rules(IN_ASSERT)[1]])
    assert "ended without an answer" in checking.exception().message


def test_worker_processes_refuse_it(rules):
    for number in range(210):
        write(f"specs/{number:03}.yaml", spec(LONG_NAME if number == 150 else f"n{number}"))
    result = process("check", "specs", *rules(IN_ASSERT))
    assert (result.status, result.err.count("was stopped")) == (2, 1)
    assert "150.yaml" in result.err
    assert "Traceback" not in result.err


def test_the_library_and_the_editor_refuse_it(rules):
    team = rules(IN_ASSERT)[1]
    with pytest.raises(BenchlintError, match=r"the rule `T\.A`"):
        library.check(write("spec.yaml", spec(LONG_NAME)), rules=[team])
    editor = Checker(Choices(None, (team,)))
    path = os.path.abspath("spec.yaml")
    assert "the rule `T.A`" in editor.check(spec(LONG_NAME), path).refusal.message
    assert editor.check(spec("a_b"), path).refusal is None


def test_the_first_slow_search_is_the_last(benchlint, rules):
    files = [write(f"{n}.yaml", spec(*(f"{n}{m}{LONG_NAME}" for m in range(2)))) for n in range(2)]
    searches = searching._remembered_search.cache_info().misses
    assert benchlint("check", *files, *rules(IN_ASSERT)).status == 2
    assert searching._remembered_search.cache_info().misses == searches + 1
