"""The scale of small columns, numbers of samples, and the size of a file."""

import os

import pytest
from results.runs import HEAD, cells, gated, refusal
from support import write


@pytest.mark.parametrize("values", [(80, 90), ("80%", "90%"), (0.8, 0.9)])
def test_scores_for_each_sample_may_be_per_cent(values):
    rows = "".join(f"fog,1,{id},{value}\n" for id, value in enumerate(values))
    assert cells(gated("shift,severity,sample_id,score\n" + rows))["fog 1"]["score"] == 0.85


@pytest.mark.parametrize(("scale", "score"), [("percent", 0.01), ("fraction", 1)])
def test_a_cells_score_of_1_follows_the_scale(scale, score):
    assert cells(gated(HEAD + "fog,1,1\n", scale=scale))["fog 1"]["score"] == score


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", ["0", "-1", "10.5", "1e15", "1e308", "inf", "10%", "true", "many"])
def test_a_number_of_samples_is_a_whole_number_above_0(size):
    rows = "shift,severity,accuracy,n\nfog,1,1,{}\n"
    assert cells(gated(rows.format(1)))["fog 1"]["n"] == 1
    assert "`n` must be a whole number above 0" in refusal(rows.format(size))


def test_a_file_past_the_limit_is_told_the_limit():
    os.truncate(write("r.csv", HEAD), 512 * 2**20 + 1)
    assert "r.csv is larger than the limit of 512 MiB" in refusal(["r.csv"])
