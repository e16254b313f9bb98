"""The options of a figure."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from explorer.formats.schema import Entry, validated

_BETWEEN_NUMBERS = re.compile(r"\s*(?:x|×|,|to|–|(?<![eE])-)\s*|\s+")


def _two_numbers(value: object) -> object:
    """As a form or a command line gives them: 7x4, or 1-300."""
    parts = _BETWEEN_NUMBERS.split(value.strip()) if isinstance(value, str) else value
    if isinstance(parts, list | tuple) and len(parts) != 2:
        raise ValueError("must be two numbers, as in 7x4 or 1-300")
    return parts


Inches = Annotated[float, Field(ge=2, le=30)]
Contact = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class Style(Entry):
    size: Annotated[tuple[Inches, Inches], BeforeValidator(_two_numbers)] | None = None
    font_size: float = Field(default=8, ge=4, le=30)
    title: str = Field(default="", max_length=300)
    colour_map: str | None = None  # one of matplotlib's
    colour_range: Annotated[tuple[Contact, Contact], BeforeValidator(_two_numbers)] | None = None

    @model_validator(mode="after")
    def _runs_upwards(self) -> Self:
        if self.colour_range and self.colour_range[0] >= self.colour_range[1]:
            raise ValueError("the colour range must run from low to high")
        return self

    @classmethod
    def of(cls, **options: Any) -> Self:
        """Options that are left empty keep their defaults."""
        return validated(cls, {name: value for name, value in options.items() if value not in ("", None)}, "The figure")
