"""Values of keywords and of the config, as the command line would give them."""

from collections.abc import Iterable, Mapping


def as_arguments(value: object) -> list[str]:
    """An option's value as the command line has it: `{"model": ["a", "b"]}` is two `model=…`."""
    if isinstance(value, Mapping):
        return [f"{name}={text}" for name, each in value.items() for text in as_arguments(each)]
    if isinstance(value, list | tuple):
        return [text for each in value for text in as_arguments(each)]
    return [] if value is None else [str(value)]


def ids_in(arguments: Iterable[str]) -> tuple[str, ...]:
    """The names in arguments such as `ADV,METRIC.ECE_LIMIT`."""
    return tuple(id for argument in arguments for id in argument.replace(",", " ").split())
