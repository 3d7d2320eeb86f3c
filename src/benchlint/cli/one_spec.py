"""The spec of a command that judges it by the chapter."""

import os
import sys

from benchlint.engine import check_bytes
from benchlint.files import read_bounded, read_stream
from benchlint.findings import Report
from benchlint.project.settings import Choices, Project
from benchlint.rules.ruleset import Ruleset


def check_one(name: str, config_file: str | None, rule_paths: tuple[str, ...]) -> Report:
    """Every rule runs, at its own level. What a config turns off is still owed to the chapter."""
    path = None if name == "-" else os.path.abspath(name)
    data = read_bounded(name) if path else read_stream(sys.stdin.buffer)
    rules = Project(Choices(config_file, rule_paths)).settings_for(path).ruleset.rules
    return check_bytes(name if path else "<stdin>", data, path, Ruleset(rules, frozenset(rules)))[1]
