"""What the user says about how to read results. This imports neither numpy nor DuckDB."""

from collections.abc import Mapping
from numbers import Number
from os import PathLike

from benchlint.core.arguments import as_arguments
from benchlint.core.errors import BenchlintError
from benchlint.core.phrases import show
from benchlint.project.gate_options import GateConfig

# The options whose values are `NAME=VALUE`.
_PAIRED = ("column", "set", "where")


class ReadingOptions(GateConfig):
    """The options that the config may give, and those that belong to one run."""

    # A number, or a file of each model's clean score.
    baseline: str | None = None
    # A model in the results, a file, or a table in memory.
    reference: object = None
    model: str | None = None


def reading_options(given: Mapping[str, object], config: Mapping[str, object]) -> ReadingOptions:
    """What is `given` wins over the config. For `column`, `set` and `where`, it does so by name."""
    options = ReadingOptions.model_construct()
    for option, default in options:
        value = given.get(option)
        if option == "reference" and _is_table(value):
            options.reference = value
            continue
        passed, preset = as_arguments(value), as_arguments(config.get(option))
        if option in _PAIRED:
            named = set(map(_name_in, passed))
            texts = [each for each in preset if _name_in(each) not in named] + passed
        else:
            texts = passed or preset
        if isinstance(default, list):
            setattr(options, option, texts)
        elif len(texts) > 1:
            raise BenchlintError(f"`{option}` takes one value, but it is {show(texts)}")
        elif texts:
            setattr(options, option, texts[0])
    if isinstance(options.reference, str) and not options.reference:
        # An unset variable in CI would otherwise turn the comparison off.
        help = "give it a model's name or a file, or leave it out"
        raise BenchlintError("`--reference` is empty", help)
    if options.scale not in (None, "percent", "fraction"):
        message = f"`scale` is {show(options.scale)}, which is not a scale"
        raise BenchlintError(message, "write `percent` or `fraction`")
    return options


def _is_table(value: object) -> bool:
    """Whether a value is rows in memory, and not a name or a path, alone or in a list."""
    first = value[0] if isinstance(value, list | tuple) and value else value
    return not isinstance(first, str | PathLike | Number | None)


def _name_in(pair: str) -> str:
    return pair.partition("=")[0].strip().casefold()
