"""The types of a spec's values. All are strict: `true` is not 1, and `"3"` is not 3.

Each fails with one error whose type is its own name, which `mismatches` turns into a message.
"""

import math
import re
from collections.abc import Callable
from typing import Annotated, Any, TypeAlias, TypeVar

from pydantic import BaseModel, Discriminator, StringConstraints, Tag
from pydantic_core import CoreSchema, PydanticCustomError, core_schema

from benchlint.core.limits import MAX_EXPRESSION_CHARACTERS
from benchlint.units.quantities import NUMBER, convert, parse_number
from benchlint.units.registry import UnitError

_T = TypeVar("_T")
_Usual = TypeVar("_Usual")

# pydantic puts these tags into the path of an error, from which they are removed again.
UNION_TAGS = _USUAL, _OTHER = "\0usual", "\0other"
# A key with two forms. The value's shape picks one, so an error speaks of that form alone.
OrList: TypeAlias = Annotated[
    Annotated[_T, Tag(_USUAL)] | Annotated[list[_T], Tag(_OTHER)],
    Discriminator(lambda value: _OTHER if isinstance(value, list) else _USUAL),
]
OrMapping: TypeAlias = Annotated[
    Annotated[_Usual, Tag(_USUAL)] | Annotated[_T, Tag(_OTHER)],
    Discriminator(lambda value: _OTHER if isinstance(value, dict | BaseModel) else _USUAL),
]

_INTEGER = core_schema.int_schema(strict=True)
_FLOAT = core_schema.float_schema(strict=True, allow_inf_nan=False)
_TEXT = core_schema.str_schema(strict=True)
_SHORT_TEXT = core_schema.str_schema(strict=True, max_length=MAX_EXPRESSION_CHARACTERS)
_AS_IS = core_schema.simple_ser_schema("any")
_NUMBER_SCHEMA = {"type": ["number", "string"], "pattern": f"^{NUMBER}$"}


class _Type:
    """Annotates a field with the alternatives that it takes, tried in order."""

    def __init__(self, name: str, json_schema: dict[str, Any], *choices: CoreSchema) -> None:
        self.name = name
        self.json_schema = json_schema
        self.choices = choices

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> CoreSchema:
        return core_schema.union_schema(
            list(self.choices),
            mode="left_to_right",
            custom_error_type=self.name,
            custom_error_message=self.name,
            serialization=_AS_IS,
        )

    def __get_pydantic_json_schema__(self, schema: object, handler: object) -> dict[str, Any]:
        return dict(self.json_schema)


class InUnit(_Type):
    """A number in `unit`, or text with a unit of its own, which is converted."""

    def __init__(self, unit: str) -> None:
        super().__init__("quantity", {"type": ["number", "string"]}, _INTEGER, _FLOAT, _TEXT)
        self.unit = unit

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> CoreSchema:
        written = super().__get_pydantic_core_schema__(source, handler)
        return core_schema.no_info_after_validator_function(
            self._converted, written, serialization=_AS_IS
        )

    def _converted(self, value: float | str) -> float:
        try:
            return convert(value, self.unit) if isinstance(value, str) else value
        except UnitError as error:
            context = {"reason": str(error), "unit": self.unit}
            raise PydanticCustomError("dimension", "dimension", context) from None


def _read(schema: CoreSchema, reader: Callable[[Any], object]) -> CoreSchema:
    """A schema that passes a value through `reader`, and refuses it if that gives None."""

    def validate(value: object) -> object:
        result = reader(value)
        if result is None:
            raise ValueError
        return result

    return core_schema.no_info_after_validator_function(validate, schema)


_FRACTION = _read(_TEXT, lambda text: parse_number(text) if "/" in text else None)
_WHOLE_FLOAT, _WHOLE_FRACTION = (
    _read(schema, lambda number: int(number) if number.is_integer() else None)
    for schema in (_FLOAT, _FRACTION)
)
_NUMERAL = _read(_TEXT, parse_number)
# YAML's `.inf`, and the words of Python and of its JSON writer.
_INFINITY_WORDS = "^[-+]?(inf|Inf|Infinity|infinity)$"
_INFINITE = _read(core_schema.float_schema(strict=True), lambda n: n if math.isinf(n) else None)
_INFINITE_TEXT = _read(_TEXT, lambda text: float(text) if re.match(_INFINITY_WORDS, text) else None)

Number = Annotated[float, _Type("number", _NUMBER_SCHEMA, _INTEGER, _FLOAT, _FRACTION)]
RangeEnd = Annotated[
    float,
    _Type(
        "number",
        _NUMBER_SCHEMA | {"pattern": f"^{NUMBER}$|{_INFINITY_WORDS}"},
        *(_INTEGER, _FLOAT, _FRACTION, _INFINITE, _INFINITE_TEXT),
    ),
]
Count = Annotated[int, _Type("count", {"type": "integer"}, _INTEGER, _WHOLE_FLOAT, _WHOLE_FRACTION)]
BandEdge = Annotated[float, _Type("number", _NUMBER_SCHEMA, _INTEGER, _FLOAT, _NUMERAL)]
# A bare number is accepted, so that a rule can say that it lacks a unit.
Measure = Annotated[
    float | str, _Type("measure", {"type": ["number", "string"]}, _SHORT_TEXT, _INTEGER, _FLOAT)
]
Strength = Annotated[
    float | str,
    _Type("strength", {"type": ["number", "string"]}, _INTEGER, _FLOAT, _FRACTION, _TEXT),
]
StrengthOrBand = Annotated[
    float | str | list[float],
    _Type(
        "strength",
        {"type": ["number", "string", "array"]},
        *(_INTEGER, _FLOAT, _FRACTION, _TEXT),
        core_schema.list_schema(core_schema.union_schema([_FLOAT, _NUMERAL]), strict=True),
    ),
]
Expression = Annotated[str, StringConstraints(max_length=MAX_EXPRESSION_CHARACTERS)]
Milliseconds = Annotated[float, InUnit("ms")]
