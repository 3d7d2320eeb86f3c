"""Each option that says how to read the results works on the command line."""

import pytest
from gate.rows import ONE_CELL, cells_of, table
from support import write

ROWS = "clean,,0.9", "fog,1,0.85"


@pytest.mark.parametrize(
    ("name", "content", "option"),
    [
        ("r.csv", table(*ROWS, head="shift,severity,mine"), "--column=accuracy=mine"),
        ("r.csv", table("1,0.85", head="severity,accuracy"), "--set=shift=fog"),
        ("fog-1.csv", table("0.85", head="accuracy"), "--files={shift}-{severity}.csv"),
        ("r.csv", table("m,0.85", head="model,at.1.in.fog"), "--headings=at.{severity}.in.{shift}"),
        ("r.csv", table("fog,1,0.85,a", "fog,1,0.1,b", head="shift,severity,accuracy,lab"), "--where=lab=a"),
        ("r.csv", table("雾,1,0.5", *ROWS).encode("gbk"), "--encoding=gbk"),
    ],
    ids=["column", "set", "files", "headings", "where", "encoding"],
)  # fmt: skip
def test_results_pass_only_with_the_option(gate, tmp_path, name, content, option):
    results = tmp_path / write(name, content)
    assert gate(results, "--baseline=0.9", shift_tests=ONE_CELL).status != 0
    result = gate(results, "--baseline=0.9", option, shift_tests=ONE_CELL)
    assert (result.status, [cell["score"] for cell in cells_of(result)]) == (0, [0.85])


def test_an_empty_reference_is_not_taken_for_none(gate):
    assert gate(table(*ROWS), shift_tests=ONE_CELL).status == 0
    result = gate(table(*ROWS), "--reference=", shift_tests=ONE_CELL)
    assert (result.status, "`--reference` is empty" in result.err) == (2, True)
