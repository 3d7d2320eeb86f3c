"""Which columns and headings name which cells, with and without options."""

import json
from itertools import count

import pytest
from results.runs import (
    ATTACK,
    HEAD,
    SAMPLES,
    SCORES,
    TABLE,
    axes,
    cells,
    gated,
    protocol,
    refusal,
    samples,
    scores,
)
from support import write

DEVICES = axes(device={"phone": 20, "tablet": 20})


@pytest.mark.parametrize(
    ("results", "options"),
    [
        ("model,params,clean,fog 1,fog_2\nnet,25.6,0.9,0.85,0.8\n", {}),
        ("name,Baseline (%),Fog-1 (%),fog2 (%),fog_3\nnet,90,85,80,7\n", {}),
        ("clean,fog 1,fog 2,params,name\n0.9,0.85,0.8,3,net\n1.8,1.7,1.6,,Total\n", {}),
        (f"model,{HEAD}é,clean,,０．９\ne\u0301,fog,1,0.85\nÉ,fog,2,0.8\nTotal,,,2.55\nBy: us,,,\n", {}),
        ("clean,fog/1,fog (2)\n0.9,0.85,0.8\n", {}),
        ('{"net": {"clean": 0.9, "fog_1": 0.85, "fog_2": 0.8}}', {}),
        ("metric,clean,fog 1,fog 2\naccuracy,0.9,0.85,0.8\nQPS,900,900,900\n", {}),
        ("severity,clean,fog\n1,0.9,0.85\n2,0.9,0.8\n", {}),
        (",clean,fog,fog\n,,1,2\nnet,0.9,0.85,0.8\n", {}),
        ("shift,accuracy\nclean,0.9\nfog_1,0.85\nfog 2,0.8\n", {}),
        ("val,c.fog.1_disk,c.fog.2_disk,c.fog.2_ram\n90,85,80,1\n", {"headings": "c.{shift}.{severity}_disk", "clean": "val"}),
        ("acc_clean,acc_fog_s1,acc_fog_s2\n90,85,80\n", {"headings": ["acc_{shift}_s{severity}", "acc_{shift}"]}),
        ("shift,clean,1,2,mean\nfog,0.9,0.85,0.8,0.825\n", {"headings": "{severity}"}),
        ("clean,s1,s2\n0.9,0.85,0.8\n", {"headings": "s{severity}", "set": "shift=fog"}),
        (HEAD + "none,,0.9\nfog,1,0.85\nfog,2,0.8\n", {"clean": "None"}),
        (HEAD + "fog,0.0,0.9\nfog,1,0.85\nfog,2,0.8\n", {"clean": "0"}),
        ("shift,severity,accuracy,before\nfog,1,0.85,0.9\nfog,2,0.8,0.9\n", {"clean": "before"}),
        ("cell,accuracy\nclean,0.9\nfog 1,0.85\nfog 2,0.8\n", {"column": "shift=Cell"}),
        ("shift,severity,metric,value\nclean,,top1,90\nfog,1,top1,85\nfog,2,top1,80\n", {"column": "accuracy=top1"}),
        ("shift,severity,value\nclean,,90\nfog,1,85\nfog,2,80\n", {"set": "metric=accuracy"}),
        ("size,shift,severity,accuracy\n1,clean,,0.9\n2.0,fog,1,0.85\n2,fog,2,0.8\n3,fog,2,0\n", {"where": ["size=1", "Size=2"]}),
    ],
    ids=count(),
)  # fmt: skip
def test_every_layout_gives_the_same_cells(results, options):
    assert scores(gated(results, **options)) == SCORES


def test_a_wide_table_leaves_other_headings_alone():
    report = gated("name,params,clean,fog 1,fog 2,fog 3\na,25,0.9,0.85,0.8,x\nb,99,0.9,0.1,,x\n")
    assert [(each["model"], each["verdict"]) for each in report["models"]] == [("a", "pass"), ("b", "block")]  # fmt: skip
    assert report["inputs"][0]["unread_columns"] == ["params", "fog 3"]


def test_a_wide_table_of_samples():
    rows = (f"{at},{at >= 4},{at >= 6},{at >= 8}\n" for at in range(40))
    report = gated("sample_id,clean,fog_1,fog_2\n" + "".join(rows))
    assert scores(report) == SCORES
    assert cells(report)["fog 1"]["pairing"] == "paired"


def test_each_file_has_its_own_row_of_severities():
    files = {"a": ",fog,fog\n,1,2\na,0.85,0.8\n", "b": ",fog,fog\n,2,1\nb,0.8,0.85\n"}
    report = gated(files, baseline=0.9)
    assert scores(report, "a") == scores(report, "b") == SCORES
    assert "no row of severities" in refusal("model,fog\nnet,0.9\n")


def test_a_heading_that_could_be_two_cells_is_not_guessed():
    spec = protocol([{"name": "tilt", "severity": [-5, 5]}])
    report = gated("model,clean,tilt-5,tilt_-5\nnet,0.9,0.8,0.85\n", spec)
    assert scores(report) == {"clean": 0.9, "tilt -5": 0.85, "tilt 5": None}


def test_severity_may_be_absent_only_where_there_is_one_strength():
    one = protocol([{"name": "fog_bank", "severity": [3]}])
    assert scores(gated("shift,accuracy\nclean,0.9\nFog Bank,0.8\n", one))["fog_bank 3"] == 0.8
    assert "--column severity=level" in refusal("shift,level,accuracy\nfog_bank,1,0.9\n", one)
    assert "has no column `severity`" in refusal("shift,accuracy\nfog,0.8\n")
    swept = protocol([], adversarial=ATTACK | {"epsilons": [0.01, 0.03]})
    assert "has no column `severity`" in refusal("shift,accuracy\nadversarial,0.8\n", swept)


def test_a_bucket_names_its_cell_only_if_one_axis_has_it():
    spec = protocol([], natural_shifts=axes(device={"phone": 9, "other": 9}, region={"NA": 9, "other": 9}))  # fmt: skip
    report = gated("shift,accuracy\nclean,0.9\nphone,0.8\nNA,0.85\nother,0.9\n", spec)
    assert {name: score for name, score in scores(report).items() if score} == {"clean": 0.9, "device phone": 0.8, "region NA": 0.85}  # fmt: skip
    assert [each["what"] for each in report["undeclared"]] == ["`other`"]


@pytest.mark.parametrize(("head", "options"), [("device", {}), ("kit", {"column": "device=kit"})])
def test_a_column_named_after_an_axis_slices_the_clean_rows(head, options):
    rows = (f"{at},1,{int(at < 30)},{'phone' if at < 20 else 'tablet'}\n" for at in range(40))
    results = f"sample_id,label,prediction,{head}\n" + "".join(rows)
    report = gated(results, protocol([], natural_shifts=DEVICES), **options)
    assert scores(report) == {"clean": 0.75, "device phone": 1, "device tablet": 0.5}
    assert cells(report)["device tablet"]["drop_rel"] == pytest.approx(1 / 3)
    assert "--set shift=" in refusal(results, protocol(natural_shifts=DEVICES), **options)


def test_shifted_rows_are_not_sliced():
    results = samples({"clean,,phone": (), "fog,1,phone": range(40)}, "shift,severity,device")
    assert scores(gated(results, protocol(natural_shifts=DEVICES)))["device phone"] == 1


def test_a_bound_of_0_is_the_baseline_only_if_there_is_no_other():
    spec, rows = protocol([], adversarial=ATTACK), "adversarial,0,0.9\nadversarial,0.03,0.8\n"
    assert scores(gated(HEAD + rows, spec)) == {"clean": 0.9, "adversarial 0.03": 0.8}
    assert scores(gated(HEAD + rows + "clean,,0.95\n", spec))["clean"] == 0.95
    assert scores(gated(TABLE.replace("clean,", "fog,0")))["clean"] is None


def test_a_declared_cell_may_also_be_the_baseline():
    report = gated("shift,accuracy\nphone,0.9\ntablet,0.8\n", protocol([], natural_shifts=DEVICES), clean="phone")  # fmt: skip
    assert scores(report) == {"clean": 0.9, "device phone": 0.9, "device tablet": 0.8}


@pytest.mark.parametrize(
    ("pattern", "name"),
    [
        ("{model}/{shift}/{severity}.csv", "out/{}/{}/{}.csv"),
        ("{model}_{shift}_{severity}.csv", "{}_{}_{}.csv"),
        ("eval-*-{model}.{shift}{severity}.csv", "old-eval-7-{}.{}{}.csv"),
    ],
)
def test_fields_in_paths(pattern, name):
    spec = protocol([{"name": name, "severity": [1]} for name in ("noise", "shot_noise")])
    values = {"clean": 0.9, "noise": 0.85, "shot_noise": 0.8}
    files = {name.format("res_net", shift, 1): f"accuracy\n{value}\n" for shift, value in values.items()}  # fmt: skip
    report = gated(files, spec, files=pattern)
    assert scores(report, "res_net") == {"clean": 0.9, "noise 1": 0.85, "shot_noise 1": 0.8}


def test_a_path_must_fit_and_must_agree_with_the_file():
    assert "does not fit the `--files` pattern" in refusal({"x.tsv": "accuracy\n1\n"}, files="{shift}.csv")  # fmt: skip
    assert "`clean` here, but `fog` in the file's path" in refusal({"fog.csv": TABLE}, files="{shift}.csv")  # fmt: skip
    assert scores(gated({"all.tsv": TABLE}, files="{shift}.csv")) == SCORES


def test_set_serves_only_a_file_that_lacks_the_column():
    files = {"a": "accuracy\n0.9\n", "b": TABLE.replace("clean,,0.9\n", "")}
    report = gated(files, set=["shift=clean", "n=500"])
    assert (scores(report), cells(report)["fog 1"]["n"]) == (SCORES, 500)


def test_several_columns_make_a_name_and_one_may_serve_twice():
    results = "size,arch,shift,severity,accuracy\n224,vit,fog,1,0.8\n"
    report = gated(results, column=["model=arch", "model=size", "n=size"])
    assert cells(report, "vit 224")["fog 1"]["n"] == 224


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"column": "accuracy"}, "takes OURS=THEIRS"),
        ({"column": "shfit=x"}, "did you mean `shift`?"),
        ({"column": "model=net"}, "no file has the column `net` that `--column` names"),
        ({"set": "accuracy=1"}, "`--set` cannot give the column `accuracy`"),
        ({"set": "n=many"}, "`--set n` must be a whole number"),
        ({"where": "shfit=fog"}, "no file has the column `shfit` that `--where` names"),
        ({"where": ["shift=fog", "shift=claen"]}, "did you mean `clean`?"),
        ({"where": ["shift=clean", "severity=1"]}, "no row meets every `--where`"),
        ({"files": "{shfit}.csv"}, "did you mean `shift`?"),
        ({"headings": "fog"}, "needs from 1 to 6 fields"),
        ({"where": "shift=fog", "clean": "val"}, "`--clean` is `val`, but"),
    ],
    ids=range(11),
)
def test_an_option_that_names_nothing_is_refused(options, says):
    assert says in refusal(TABLE, **options)


def test_a_refusal_of_where_lists_each_heading_once():
    files = {"a": TABLE, "b": "shift,severity,ece\nfog,1,0.1\n"}
    said = refusal(files, where="lab=east")
    assert said.endswith("they have `shift`, `severity`, `accuracy` and `ece`")


def test_a_refusal_names_every_missing_column_and_the_options_that_work():
    results = SAMPLES.replace("shift,severity,sample_id,label,prediction", "corruption,level,id,y_true,y_pred")  # fmt: skip
    said = refusal(results)
    assert "has no columns `shift`, `severity`, `label` and `prediction`" in said
    advised = said.split("with `--column ")[1].split("`")[0].split(" --column ")
    assert scores(gated(results, column=advised)) == SCORES
    assert "metrics: {score: WER}" in refusal(TABLE.replace("accuracy", "WER"))


@pytest.mark.parametrize("heading", ["top1_err", "Error (%)", "valLoss", "errorRate", "WER", "attack_success_rate", "ASR", "EER", "mCE", "错误率"])  # fmt: skip
def test_an_error_rate_is_not_read_as_accuracy(heading):
    for ours in "accuracy", "score":
        said = refusal(TABLE.replace("accuracy", heading), column=f"{ours}={heading}")
        assert "names an error rate or a loss" in said


def test_directions_that_agree_are_accepted_and_others_are_not():
    assert scores(gated(TABLE.replace("accuracy", "lossless"), column="accuracy=lossless")) == SCORES  # fmt: skip
    errors = protocol(score="error")
    report = gated(TABLE.replace("accuracy", "top1_err"), errors, column="score=top1_err")
    assert cells(report)["fog 2"]["acc_robust"] == 0.2
    assert "names an accuracy" in refusal(TABLE, errors, column="score=accuracy")
    assert "the spec's score is `error`" in refusal(TABLE, errors, column="accuracy=x")
    assert "has no column `score`" in refusal(TABLE, errors)
    assert "names an error rate" in refusal(TABLE, headings="{shift}_{severity}_err")


def test_rows_that_are_only_not_gated_are_not_called_undeclared():
    results = "shift,severity,metric,value\nfog,1,accuracy,0.9\n,,QPS,120\nfog,1,latency_ms.p99,40\nfog,1,bleu,3\nadversarial,0.03,accuracy,0\n"  # fmt: skip
    report = gated(results, protocol(adversarial=ATTACK | {"enabled": False}))
    assert [each["what"] for each in report["undeclared"]] == ["the metric `bleu`"]
    assert [each["what"] for each in report["not_gated"]] == ["the metric `QPS`", "the metric `latency_ms.p99`", "`adversarial 0.03`"]  # fmt: skip
    assert scores(gated(TABLE + "latency,,40\n")) == SCORES


@pytest.mark.parametrize(("head", "first", "second"), [("seed", "1", "2.0"), ("run", "1", "2")])
def test_each_seed_is_a_cell(head, first, second):
    results = f"shift,severity,{head},accuracy\nfog,1,{first},0.9\nfog,1,{second},0.5\n"
    found = scores(gated(results))
    assert (found["fog 1 1"], found["fog 1 2"]) == (0.9, 0.5)


def test_the_exported_table_is_read_back_with_names_that_spreadsheets_would_run():
    shifts = [{"name": "=fog", "severity": ["-low", -5]}]
    spec = protocol(shifts, natural_shifts=axes(device={"@home": 9, "+1": 9}), adversarial=ATTACK | {"attack": ["-a", "b"]})  # fmt: skip
    head, *rows = spec.export("csv").splitlines()
    assert "'=fog" in rows[1]
    assert gated("\n".join([head, *(row + "0.9" for row in rows)]), spec)["verdict"] == "pass"


def test_a_strength_in_single_precision():
    spec = protocol([{"name": "fog", "severity": [0.03]}])
    assert scores(gated(HEAD + "fog,0.029999999329447746,0.8\n", spec))["fog 0.03"] == 0.8
    assert scores(gated(HEAD + "fog,0.0299,0.8\n", spec))["fog 0.03"] is None


def test_options_in_the_config_give_way_to_those_of_the_call():
    write("benchlint.toml", '[gate]\nclean = 0\ncolumn = {severity = "level", accuracy = "top1"}\nset = ["shift=fog"]\n')  # fmt: skip
    results = "level,top1,top5\n0,90,99\n1,85,98\n2,80,97\n"
    assert scores(gated(results)) == SCORES
    assert scores(gated(results, column="accuracy=top5"))["fog 2"] == 0.97


def test_a_wide_table_does_not_pass_over_a_column_of_strengths():
    results = "eps,clean,adversarial\n0.001,0.9,0.9\n"
    assert "--column severity=" in refusal(results, protocol([], adversarial=ATTACK))


def test_a_column_called_score_beside_metric_holds_that_metric():
    results = "shift,severity,metric,score\nfog,1,accuracy,0.8\nfog,2,top5,0.99\n"
    assert scores(gated(results)) == {"clean": None, "fog 1": 0.8, "fog 2": None}


def test_other_headings_for_the_number_of_samples():
    def read(heading, sizes):
        return gated(f"shift,severity,accuracy,{heading}\nfog,1,0.9,{sizes}\n")

    assert cells(read("num_samples", 3))["fog 1"]["n"] == 3
    assert cells(read("samples,N", "5,3"))["fog 1"]["n"] == 3
    assert "`--column n=count`" in read("count", 3)["inputs"][0]["how_read"]


def test_one_column_may_serve_as_both_shift_and_severity():
    results, spec = "d,accuracy\nclean,0.9\nphone,0.8\n", protocol([], natural_shifts=DEVICES)
    assert scores(gated(results, spec, column=["shift=d", "severity=d"]))["device phone"] == 0.8


def test_a_buckets_row_is_gated_only_in_a_declared_split():
    results = "shift,severity,split,accuracy\ndevice,phone,Test,0.8\ndevice,phone,train,0.1\n"
    report = gated(results, protocol([], natural_shifts=DEVICES))
    assert scores(report)["device phone test"] == 0.8
    assert [each["what"] for each in report["undeclared"]] == ["`device phone (train)`"]


def test_an_axis_needs_no_severity_only_if_it_has_one_bucket():
    results = "shift,accuracy\ndevice,0.8\n"
    one = protocol([], natural_shifts=axes(device={"phone": 20}))
    assert scores(gated(results, one))["device phone"] == 0.8
    unlisted = protocol([], natural_shifts={"axes": ["device"], "splits": ["test"]})
    assert "has no column `severity`" in refusal(results, unlisted)


def test_a_pair_of_headings_may_name_the_baseline():
    results = {"('clean', '')": [0.9], "('fog', 1)": [0.85], "('fog', 2)": [0.8]}
    assert scores(gated(json.dumps(results))) == SCORES


def test_a_row_of_units_is_not_a_row_of_severities():
    results = "model,clean,fog\n,(%),(%)\nnet,90,80\n"
    assert "r.csv:2: this row has no `model`" in refusal(
        results, protocol([{"name": "fog", "severity": [1]}])
    )
