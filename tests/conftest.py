import os
import re
import sys

import pytest
from hypothesis import HealthCheck, settings
from support import Result, write

from benchlint.cli.app import run

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", 150)),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_environment(tmp_path_factory):
    os.environ["BENCHLINT_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))
    for name in "NO_COLOR", "FORCE_COLOR":
        os.environ.pop(name, None)


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def benchlint(monkeypatch, capfd):
    """The command line, in this process."""

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["benchlint", *map(str, arguments)])
        return Result(run(), *capfd.readouterr())

    return call


@pytest.fixture
def findings(benchlint):
    """Every finding on a text, as its rule, the text that it marks, and its message."""

    def check(text, *options):
        result = benchlint("check", write("spec.yaml", text), "--format=json", *options)
        found = result.json["findings"]
        assert result.status == any(each["level"] == "error" for each in found)
        lines = re.split(r"\r\n|\r|\n", text)
        return [
            (
                each["rule"],
                lines[each["line"] - 1][each["column"] - 1 : each["end_column"] - 1],
                each["message"],
            )
            for each in found
        ]

    return check
