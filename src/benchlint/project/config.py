"""`benchlint.toml`, or `[tool.benchlint]` in `pyproject.toml`."""

import os
import re
import tomllib
from typing import Any

from pydantic import Field
from pydantic_core import ValidationError

from benchlint.core.errors import BenchlintError
from benchlint.core.files import read_bounded
from benchlint.core.findings import Level
from benchlint.core.phrases import show
from benchlint.core.source import Source, format_path
from benchlint.core.strict import LevelName, Strict, mistakes_in
from benchlint.project.gate_options import Reading


class Selection(Strict):
    select: list[str] | None = None
    ignore: list[str] = []
    levels: dict[str, LevelName] = {}


class Override(Selection):
    files: list[str]


class Config(Selection):
    rules: list[str] = []
    include: list[str] | None = None
    exclude: list[str] = []
    fail_on: LevelName = Field("error", alias="fail-on")
    baseline: str | None = None
    overrides: list[Override] = []
    gate: Reading | None = None


def read_config(path: str, shown: str) -> Config | None:
    """The config in a file, or None for a `pyproject.toml` with no table of ours."""
    table = _toml(path, shown)
    is_shared = os.path.basename(path) == "pyproject.toml"
    if is_shared or "tool" in table:
        tools = table.get("tool")
        if isinstance(tools, dict) and "benchlint" in tools and (is_shared or len(table) == 1):
            table = tools["benchlint"]
        elif is_shared:
            return None
    try:
        return Config.model_validate(_with_dotted_ids(table))
    except ValidationError as failure:
        first = mistakes_in(Config, failure)[0]
        parent = format_path(first.path[:-1]).removeprefix("$").removeprefix(".")
        where = f"{shown}, in {show(parent)}" if parent else shown
        raise BenchlintError(f"{where}: {first.message}", first.help) from None


def _toml(path: str, shown: str) -> dict[str, Any]:
    try:
        return tomllib.loads(Source.decode(shown, read_bounded(path)).text)
    except UnicodeDecodeError:
        raise BenchlintError(f"{shown} is not UTF-8", "save the file as UTF-8") from None
    except (ValueError, RecursionError) as error:
        place = re.search(r"line \d+, column \d+", str(error))
        cause = (
            "a key is set twice"
            if re.search("overwrite|twice", str(error))
            else "it is not valid TOML"
        )
        raise BenchlintError(
            f"{shown} cannot be read at {place[0] if place else 'its end'}: {cause}",
            'write `key = value` once, with text in straight quotes: `ignore = ["ADV.STEPS_FEW"]`',
        ) from None


def _with_dotted_ids(table: Any) -> Any:
    """Rejoin ids such as `ADV.STEPS_FEW`, which TOML reads as a table inside a table."""
    if not isinstance(table, dict):
        return table
    table = dict(table)
    if isinstance(table.get("levels"), dict):
        table["levels"] = _flattened(table["levels"])
    if isinstance(table.get("overrides"), list):
        table["overrides"] = list(map(_with_dotted_ids, table["overrides"]))
    return table


def _flattened(levels: dict[str, Any], prefix: str = "") -> dict[str, Level]:
    flat: dict[str, Level] = {}
    for name, level in levels.items():
        is_table = isinstance(level, dict) and prefix.count(".") < 10
        flat |= _flattened(level, f"{prefix}{name}.") if is_table else {prefix + name: level}
    return flat
