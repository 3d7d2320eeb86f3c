"""Formats, and files that are damaged or are something else."""

import csv
import gzip
import hashlib
import io
import json
import os
import pickle
import signal
import subprocess
import sys
import threading
import zipfile
from contextlib import suppress
from pathlib import Path

import duckdb
import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from results.runs import HEAD, SAMPLES, SCORES, TABLE, cells, gated, protocol, refusal, scores
from support import write

import benchlint
from benchlint.gate.results.formats import files as formats
from benchlint.gate.results.formats.delimited import cells_of
from benchlint.gate.results.tables.staging import open_stage

ROWS = [("clean", None, 0.9), ("fog", 1, 0.85), ("fog", 2, 0.8)]
NAMES = "shift", "severity", "accuracy"
RECORDS = [dict(zip(NAMES, row, strict=True)) for row in ROWS]
JSON_LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def parquet():
    duckdb.sql(f"COPY (FROM '{write('source.csv', TABLE)}') TO 'source.parquet'")
    return Path("source.parquet").read_bytes()


@pytest.mark.parametrize(
    ("content", "format"),
    [
        (gzip.compress(TABLE.encode()), "gzipped CSV"),
        (gzip.compress(JSON_LINES.encode()), "gzipped JSON Lines"),
        (workbook(results=[["Nightly run"], [], NAMES, *ROWS]), "a workbook"),
        (json.dumps({"columns": NAMES, "index": [0, 1, 2], "data": ROWS}), "JSON"),
        (json.dumps(dict(enumerate(RECORDS))), "JSON"),
        ("".join(json.dumps(record, indent=2) for record in RECORDS), "JSON Lines"),
        (TABLE.replace(",", "\t").rstrip(), "TSV"),
        (gzip.compress(workbook(results=[NAMES, *ROWS])), "a gzipped workbook"),
    ],
    ids=range(8),
)
def test_each_format_is_read_and_accounted_for(content, format):
    report = gated(content)
    (account,) = report["inputs"]
    assert scores(report) == SCORES
    assert account["sha256"] == hashlib.sha256(Path("r.csv").read_bytes()).hexdigest()
    assert account["how_read"].startswith(f"Read as {format} with one row for each cell")


def test_the_account_names_each_choice_and_each_unread_column():
    results = "Run 7\nlevel,top1,top5,set\n0,90,99,a\n1,85,99,a\n2,80,99,a\n2,1,9,b\n"
    options = {"set": "shift=fog", "where": "set=a", "clean": "0"}
    (account,) = gated(results, column=["severity=level", "accuracy=top1"], **options)["inputs"]
    assert account["unread_columns"] == ["top5"]
    assert account["how_read"] == (
        "Read as CSV with one row for each cell, taking the headings from line 2, the 3 of 4 rows "
        "that `--where` picks, `shift` as `fog`, `severity` from `level`, `score` from `top1` and "
        "accuracy as per cent (by `90` in it)."
    )


def test_every_sheet_with_results_is_read():
    book = workbook(notes=[["Ask the lab"]], a=[NAMES, *ROWS[:2]], b=[NAMES, ROWS[2]], empty=[])
    report = gated({"r.xlsx": book})
    assert scores(report) == SCORES
    assert report["inputs"][0]["unread_columns"] == ["the sheet notes"]
    book = workbook(a=[NAMES, *ROWS], b=[[], NAMES, ("fog", 2, 0.1)])
    assert "r.xlsx[b]:3: `accuracy` of `fog 2` is 0.1, but r.xlsx[a]:4" in refusal({"r.xlsx": book})


def test_a_cell_far_from_the_table_is_refused_before_it_fills_memory():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save("far.xlsx")
    assert "delete any cells far from the table" in refusal([Path("far.xlsx")])


def test_the_limit_on_size_holds_after_unpacking(monkeypatch):
    packed = gzip.compress(SAMPLES.encode())
    monkeypatch.setattr(formats, "MAX_RESULTS_BYTES", len(SAMPLES))
    assert scores(gated(packed)) == scores(gated(SAMPLES)) == SCORES
    monkeypatch.setattr(formats, "MAX_RESULTS_BYTES", len(SAMPLES) - 1)
    assert "r.csv, once unpacked, is larger than the limit" in refusal(packed)
    assert "r.csv is larger than the limit" in refusal(SAMPLES)


@pytest.mark.parametrize(
    "cut",
    [
        lambda: json.dumps(RECORDS)[:-1] + ",",
        lambda: json.dumps(RECORDS)[:-1],
        lambda: json.dumps({"results": RECORDS}, indent=1)[:-20],
        lambda: JSON_LINES[:-4],
        lambda: SAMPLES[:-3],
        lambda: SAMPLES[:-2],
        lambda: SAMPLES + "fo",
        lambda: TABLE[:-2],
        lambda: TABLE + "\0\0\0",
        lambda: TABLE + 'fog,"3',
        lambda: gzip.compress(TABLE.encode())[:-9],
        lambda: parquet()[:-9],
        lambda: workbook(a=[NAMES, *ROWS])[:-99],
    ],
    ids=range(13),
)
def test_a_file_that_is_cut_short(cut):
    assert "cut short" in refusal(cut())


def test_the_row_that_is_cut_short_is_named():
    assert refusal(TABLE + '"fog",3').startswith("r.csv:5: the file is cut short")
    assert refusal(TABLE + "fog,3").startswith("r.csv:5: the file is cut short")


@pytest.mark.parametrize("end", ["fog,2,0.8", "fog,2,0.8\nSource: the lab", "fog,2,0.8\n,,"])
def test_a_whole_file_needs_no_last_line_break(end):
    assert scores(gated(TABLE.replace("fog,2,0.8\n", end))) == SCORES


def archive():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as file:
        file.writestr("r.csv", TABLE)
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TABLE.removeprefix(HEAD), "has no headings"),
        ("snow,1,0.5\nsnow,2,0.4\n", "has no headings"),
        (TABLE.replace(",", "  "), "spaces between its columns"),
        (pickle.dumps(RECORDS), "a Python pickle"),
        (f"Here they are:\n```json\n{json.dumps(RECORDS)}\n```\n", "Markdown code fence"),
        ("# run 7\n" + JSON_LINES, "other text above its JSON"),
        ('"shift"\t"severity"\t"accuracy"\n"1"\t"fog"\t1\t0.9\n', "row.names=FALSE"),
        (str(RECORDS), "Python's notation"),
        ("version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ("<!DOCTYPE html>", "a web page"),
        (archive(), "a zip archive"),
        ("[[1, 2]]", "record 1: this is not an object"),
        ("[]", "has no records"),
        ('[{"shift": "fog", "accuracy": 1, "accuracy": 0}]', "has a key twice"),
        ('{"shift": ["fog"], "accuracy": [1, 0]}', "columns of different lengths"),
        ("[7]", "record 1: this is not an object"),
        ('[0.9, "fog", null]\n', "record 1: this is not an object"),
    ],
    ids=range(17),
)
def test_a_refusal_names_the_real_cause(content, cause):
    assert cause in refusal(content)


def test_a_title_in_brackets_is_not_json():
    assert scores(gated("[7]\n" + TABLE)) == SCORES


def test_text_that_is_not_unicode():
    spec, text = protocol([{"name": "雾", "severity": [1]}]), HEAD + "clean,,0.9\n雾,1,0.8\n"
    assert "r.csv:3: this is not UTF-8" in refusal(text.encode("gbk"), spec)
    for codec in "gbk", "utf-8-sig", "utf-16":
        assert scores(gated(text.encode(codec), spec, encoding="gbk"))["雾 1"] == 0.8
    assert "not an encoding of text" in refusal(TABLE, encoding="hex")


@pytest.mark.parametrize("note", ["x" * 3_000_000, '"' + "x\n" * 1_500_000 + '"'], ids=range(2))
def test_a_row_of_3_mb_is_read_without_changing_the_csv_module(note):
    before = csv.field_size_limit()
    results = TABLE.replace("accuracy", "accuracy,note").replace("0.9", f"0.9,{note}")
    assert scores(gated(results)) == SCORES
    assert csv.field_size_limit() == before < 3_000_000


@pytest.mark.parametrize("form", ["csv", "quoted", "jsonl"])
def test_each_of_many_files_keeps_its_own_rows_and_places(form):
    def content(*records):
        if form == "jsonl":
            return "".join(
                json.dumps(dict(zip(NAMES, each, strict=True))) + "\n" for each in records
            )
        quote = '"' if form == "quoted" else ""
        return HEAD + "".join(f"{quote}{a}{quote},{b or ''},{c}\n" for a, b, c in records)

    files = {f"r{at}": content(row, row) for at, row in enumerate(ROWS)}
    assert scores(gated(files)) == SCORES
    said = refusal(files | {"r1": content(ROWS[1], ("fog", 1, 850))})
    assert said.startswith("r1, record 2:" if form == "jsonl" else "r1:3:")
    assert refusal(files | {"r1": files["r1"] + '"fog,1,0.9\n'}).startswith("r1:")


def test_tables_in_memory():
    import pandas
    import polars
    import pyarrow

    frame, arrow = pandas.DataFrame(RECORDS), pyarrow.Table.from_pylist(RECORDS)
    wide = pandas.DataFrame({("clean", ""): [0.9], ("fog", 1): [0.85], ("fog", 2): [0.8]}, ["net"])
    for table in (
        RECORDS,
        [each | {"accuracy": np.float32(each["accuracy"])} for each in RECORDS],
        frame,
        frame.astype({"accuracy": "float32", "shift": "category"}),
        frame.set_index(["shift", "severity"]),
        wide,
        polars.DataFrame(RECORDS),
        arrow,
        arrow.to_reader(),
        [frame[:1], arrow[1:]],
    ):
        report = gated(table)
        assert scores(report) == SCORES
        assert report["inputs"][0]["sha256"] is None
    assert list(frame.columns) == list(NAMES)
    assert gated(wide)["models"][0]["model"] == "net"
    assert "of the type `LazyFrame`" in refusal([polars.DataFrame(RECORDS).lazy()])


def test_probabilities_in_memory_may_be_arrays():
    import pandas

    record = {"shift": "fog", "severity": 1, "label": 0, "prediction": 0}
    records = [record | {"probabilities": np.float32([0.75, 0.25])}]
    for table in records, pandas.DataFrame(records):
        assert cells(gated(table))["fog 1"]["brier"] == 0.125


def test_polars_needs_neither_pyarrow_nor_pandas():
    protocol()
    code = (
        "import sys; sys.modules['pyarrow'] = sys.modules['pandas'] = None\n"
        "import benchlint, polars\n"
        f"print(benchlint.load('spec.json').gate(polars.DataFrame({RECORDS})).verdict)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("pass\n", "")


@given(st.lists(st.text('a,;" 1', max_size=5).map(str.strip), min_size=2, max_size=5))
def test_headings_are_split_as_the_csv_module_joins_them(row):
    csv.writer(text := io.StringIO(), lineterminator="\n").writerow(row)
    assert cells_of(text.getvalue(), ",") == row


@settings(max_examples=40)
@given(
    st.sampled_from([TABLE, SAMPLES[:300], JSON_LINES, ",fog,fog\n,1,2\nnet,0.9,0.8\n"]), st.data()
)
def test_a_damaged_file_gives_a_verdict_or_a_refusal(text, data):
    at = data.draw(st.integers(0, len(text)))
    damaged = text[:at] + data.draw(st.text(',"\n{[%\0-e9', max_size=3)) + text[at + 2 :]
    with suppress(benchlint.BenchlintError):
        assert gated(damaged)["verdict"] in ("pass", "undecided", "block")


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_during_a_query_is_a_keyboard_interrupt(request):
    # A job in the background starts with this signal ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    request.addfinalizer(lambda: (timer.cancel(), signal.signal(signal.SIGINT, before)))
    with pytest.raises(KeyboardInterrupt), open_stage() as stage:
        timer.start()
        # DuckDB looks for signals between tasks, so one endless task would never end.
        for _ in range(200):
            stage.database.execute("SELECT sum(hash(range)) FROM range(20000000)").fetchall()


def test_merged_cells_all_have_their_value():
    import pandas

    pandas.DataFrame(RECORDS).set_index(["shift", "severity"]).to_excel("r.xlsx")
    assert openpyxl.load_workbook("r.xlsx").active.merged_cells.ranges
    assert scores(gated([Path("r.xlsx")])) == SCORES
