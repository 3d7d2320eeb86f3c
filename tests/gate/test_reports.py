import re
from base64 import b64decode
from pathlib import Path
from xml.etree import ElementTree

NAME = "_<script>$x^$|[red]@team\x1b[2J雾"
RESULTS = "model,shift,severity,accuracy,n\n" + "".join(
    f"{NAME},{row},500\n" for row in ("clean,,0.9", "fog,1,0.85", "fog,2,0.8")
)


def test_names_stay_text_in_a_terminal_and_in_markdown(gate):
    assert "_<script>$x^$|[red]@team\\x1b[2J雾" in gate(RESULTS, format="text").out
    markdown = gate(RESULTS, format="markdown").out
    assert markdown.startswith("## Robustness gate: BLOCK\n")
    assert r"\_\<script\>\$x^\$\|\[red\]@&#8203;team" in markdown


def test_the_page_is_self_contained_and_the_same_each_time(gate):
    gate(RESULTS, "--report=a.html")
    gate(RESULTS, "--report=b.html")
    page = Path("a.html").read_text("utf-8")
    assert page == Path("b.html").read_text("utf-8")
    assert "<script" not in page
    (source,) = re.findall(r'(?:src|href)="([^"]*)"', page)
    words = set(
        ElementTree.fromstring(
            b64decode(source.removeprefix("data:image/svg+xml;base64,"))
        ).itertext()
    )
    assert words >= {"acc_robust_min", "drop_rel_max", NAME.replace("\x1b", "\\x1b")}


def test_the_page_never_replaces_the_results(gate):
    assert gate(RESULTS, "--report=results.csv").status == 2
    assert gate(RESULTS, "--report=benchlint.toml").status == 2
    assert Path("results.csv").read_text("utf-8") == RESULTS


def test_a_value_just_past_its_limit_is_not_shown_as_equal_to_it(gate):
    out = gate("shift,severity,accuracy\nfog,1,0.6999999\n", format="text").out
    assert "acc_robust 0.6999999 < 0.7" in out
