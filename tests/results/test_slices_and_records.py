"""Buckets that are cut from the clean rows, and records that are hard to place or read."""

import json

import pytest
from results.runs import axes, cells, gated, protocol, refusal, scores

SLICED = """shift,severity,device,sample_id,correct
clean,,phone,1,1
clean,,phone,2,1
clean,,tablet,3,1
clean,,tablet,4,0
"""


@pytest.mark.parametrize(("own", "phone"), [("", 1), ("device,phone,,5,0\ndevice,phone,,6,0\n", 0)])
def test_rows_that_name_a_bucket_take_the_place_of_its_slice(own, phone):
    spec = protocol([], natural_shifts=axes(device={"phone": 2, "tablet": 2}))
    found = scores(gated(SLICED + own, spec))
    assert found == {"clean": 0.75, "device phone": phone, "device tablet": 0.5}


@pytest.mark.parametrize("before", [0, 1, 2])
def test_records_are_numbered_from_the_start_of_their_own_file(before):
    records = [{"shift": "fog", "severity": 1, "sample_id": id, "correct": 1} for id in range(5)]
    files = {"a.json": json.dumps(records[:3]), "b.json": json.dumps([*records[3:][:before], []])}
    assert f"b.json, record {before + 1}: this is not an object" in refusal(files)


@pytest.mark.parametrize("weight", ["1000", '"1,000"', '"\u00a01,000\u00a0"', "1 000"])
def test_a_weight_with_its_thousands_marked_may_stand_beside_long_decimals(weight):
    rows = f"shift,severity,correct,weight\nfog,1,1,{weight}\nfog,1,0,0.0625\n"
    assert cells(gated(rows))["fog 1"]["score"] == pytest.approx(1000 / 1000.0625)


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("more", [{}, {"tags": ["a", "b"]}])
def test_a_json_file_may_be_one_record(indent, more):
    record = {"shift": "fog", "severity": 1, "accuracy": 0.85, **more}
    assert cells(gated({"r.json": json.dumps(record, indent=indent)}))["fog 1"]["score"] == 0.85


def test_a_bucket_is_set_as_a_shift_and_a_severity():
    spec = protocol(shifts=(), natural_shifts=axes(device={"phone": 10}))
    results = "accuracy\n0.85\n"
    assert "`--set shift=device --set severity=phone`" in refusal(results, spec, set="device=phone")
    report = gated(results, spec, set=["shift=device", "severity=phone"], baseline=0.9)
    assert scores(report) == {"clean": 0.9, "device phone": 0.85}
