"""The base model of benchlint's own files (rules, config, baselines), and mistakes in them."""

from typing import Annotated, Any, NamedTuple, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict
from pydantic_core import ErrorDetails, ValidationError

from benchlint.core.findings import LEVELS, Level
from benchlint.core.phrases import WANTED, describe, listing, name_of, show
from benchlint.core.source import KeyPath
from benchlint.core.spelling import did_you_mean

LevelName = Annotated[Level, BeforeValidator(lambda level: "warning" if level == "warn" else level)]


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)


class Mistake(NamedTuple):
    path: KeyPath
    message: str
    help: str | None = None
    is_about_key: bool = False


def mistakes_in(model: type[Strict], failure: ValidationError, base: KeyPath = ()) -> list[Mistake]:
    """Turn pydantic's errors into mistakes. `base` is the path of the value that was checked."""
    errors = failure.errors()
    # A misspelt key would be reported twice: as unknown, and as missing.
    if any(error["type"] == "extra_forbidden" for error in errors):
        errors = [error for error in errors if error["type"] != "missing"]
    return [_mistake(model, error, (*base, *error["loc"])) for error in errors]


def _mistake(model: type[Strict], error: ErrorDetails, path: KeyPath) -> Mistake:
    kind, found = error["type"], error["input"]
    if kind == "missing":
        return Mistake(path[:-1], f"{name_of(path[:-1])} is missing `{path[-1]}`")
    if kind == "extra_forbidden":
        keys = _keys_at(model, error["loc"][:-1])
        help = did_you_mean(str(path[-1]), keys) or f"the keys are {listing(keys, 'and')}"
        return Mistake(path, f"unknown key {show(path[-1])}", help, is_about_key=True)
    # A level is the only `Literal` in these models.
    is_level = kind == "literal_error"
    wanted = listing(LEVELS) if is_level else WANTED.get(kind)
    if not wanted:
        return Mistake(path, f"{name_of(path)} cannot hold {describe(found)}")
    message = f"{name_of(path)} must be {wanted}, but it is {describe(found)}"
    if kind == "list_type" and isinstance(found, str):
        return Mistake(path, message, f'write `["{found}"]`')
    return Mistake(path, message, did_you_mean(str(found), LEVELS) if is_level else None)


def _keys_at(model: Any, steps: KeyPath) -> list[str]:
    fields = {field.alias or name: field for name, field in model.model_fields.items()}
    if not steps:
        return list(fields)
    annotation = fields[steps[0]].annotation
    inner = next(
        each for each in (*get_args(annotation), annotation) if hasattr(each, "model_fields")
    )
    return _keys_at(inner, tuple(step for step in steps[1:] if isinstance(step, str)))
