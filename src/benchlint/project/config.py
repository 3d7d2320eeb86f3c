"""`benchlint.toml`, or `[tool.benchlint]` in `pyproject.toml`."""

import os
import re
import tomllib
from typing import Annotated, Any

from pydantic import BeforeValidator, Field
from pydantic_core import ValidationError

from benchlint.core.errors import BenchlintError
from benchlint.core.files import read_bounded, shortest_name
from benchlint.core.phrases import show
from benchlint.core.source import Source, format_path
from benchlint.core.strict import LevelName, Strict, mistakes_in
from benchlint.core.values import MISSING, value_at
from benchlint.project.gate_options import GateConfig


def _with_dotted_ids(levels: object, prefix: str = "") -> Any:
    """Rejoin ids such as `ADV.STEPS_FEW`, which TOML reads as a table inside a table."""
    if not isinstance(levels, dict):
        return levels
    flat: dict[str, object] = {}
    for name, level in levels.items():
        is_table = isinstance(level, dict) and prefix.count(".") < 10
        flat |= _with_dotted_ids(level, f"{prefix}{name}.") if is_table else {prefix + name: level}
    return flat


class Selection(Strict):
    select: list[str] | None = None
    ignore: list[str] = []
    levels: Annotated[dict[str, LevelName], BeforeValidator(_with_dotted_ids)] = {}


class Override(Selection):
    files: list[str]


class Config(Selection):
    rules: list[str] = []
    include: list[str] | None = None
    exclude: list[str] = []
    fail_on: LevelName = Field("error", alias="fail-on")
    baseline: str | None = None
    overrides: list[Override] = []
    gate: GateConfig | None = None


def read_config(path: str) -> Config | None:
    """The config in a file, or None for a `pyproject.toml` with no table of ours."""
    shown = shortest_name(path)
    table = _toml(path, shown)
    is_shared = os.path.basename(path) == "pyproject.toml"
    ours = value_at(table, ("tool", "benchlint"))
    if ours is not MISSING and (is_shared or len(table) == 1):
        table = ours
    elif is_shared:
        return None
    try:
        return Config.model_validate(table)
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
        is_repeat = re.search("overwrite|twice", str(error))
        cause = "a key is set twice" if is_repeat else "it is not valid TOML"
        raise BenchlintError(
            f"{shown} cannot be read at {place[0] if place else 'its end'}: {cause}",
            'write `key = value` once, with text in straight quotes: `ignore = ["ADV.STEPS_FEW"]`',
        ) from None
