"""What every message is made of: strict input, tolerant output and the common values."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from ..rules import Difficulty as Difficulty
from ..rules import Level as Level


class Input(BaseModel):
    """Sent by a client. An unknown field or a value of the wrong type is refused."""

    model_config = ConfigDict(
        strict=True, extra="forbid", serialize_by_alias=True, use_attribute_docstrings=True
    )


class Output(BaseModel):
    """Sent by the server. A reader ignores the fields that a later release adds."""

    model_config = ConfigDict(
        serialize_by_alias=True,
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
    )


def _keep_unknown_word(value: Any, known: ValidatorFunctionWrapHandler) -> Any:
    return value if isinstance(value, str) else known(value)


class _Extensible(WrapValidator):
    def __get_pydantic_json_schema__(self, schema: Any, describe: GetJsonSchemaHandler) -> Any:
        return describe(schema) | {"x-extensible": True}


# Marks a list of words that a later release may extend, so reading a new one is no error.
EXTENSIBLE = _Extensible(_keep_unknown_word)


def _plain_integer(value: Any) -> Any:
    # Python takes True and 1.0 for 1, and so would the Literal below.
    if type(value) is not int:
        raise ValueError("should be the number 1, 2 or 4")
    return value


Suits = Annotated[Literal[1, 2, 4], BeforeValidator(_plain_integer)]
CardCode = Annotated[str, Field(pattern=r"^[A2-9TJQK][SHDC]$", examples=["TS"])]
SuitCode = Annotated[str, Field(pattern=r"^[SHDC]$")]
ColumnIndex = Annotated[int, Field(ge=0, le=9)]
Version = Annotated[int, Field(ge=0, lt=2**31)]
_TEN_YEARS_MS = 10 * 366 * 24 * 60 * 60 * 1000
ElapsedMs = Annotated[int, Field(ge=0, le=_TEN_YEARS_MS)]
AgeMs = ElapsedMs
Secret = Annotated[str, Field(min_length=1, max_length=128)]

Item = TypeVar("Item")


class Page(Output, Generic[Item]):
    """One page of a list."""

    # Pydantic would search the whole stack for the source of each `Page[...]`, which is slow.
    model_config = ConfigDict(use_attribute_docstrings=False)

    items: list[Item]
    next_cursor: str | None = Field(
        description="Pass it as `cursor` for the next page. Null on the last one."
    )
