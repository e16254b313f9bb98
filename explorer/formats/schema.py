"""Read YAML and JSON content into checked values."""

import reprlib
from pathlib import Path
from typing import TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from explorer.errors import InputError
from explorer.formats.text import read_text


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


Parsed = TypeVar("Parsed", bound=BaseModel)

_PROBLEMS = {
    "missing": "is missing",
    "missing_argument": "is missing",
    "extra_forbidden": "is not a known setting",
    "unexpected_keyword_argument": "is not a known setting",
    "literal_error": "must be {expected}, not {given}",
    "union_tag_invalid": "must be of the kind {expected_tags}, not '{tag}'",
    "greater_than": "must be above {gt:g}",
    "greater_than_equal": "must be at least {ge:g}",
    "less_than": "is too large",
    "less_than_equal": "must be at most {le:g}",
    "too_long": "can have at most {max_length} items",
    "too_short": "needs {min_length} or more items",
    "string_too_long": "can have at most {max_length} characters",
    "string_pattern_mismatch": "cannot be {given}: it must match the pattern {pattern}",
    "finite_number": "must be a number, not {given}",
    "value_error": "{error}",
}
_TYPES = {"int": "a whole number", "float": "a number", "bool": "true or false", "string": "text"}
_TYPES |= {"list": "a list", "tuple": "a list", "dict": "names with values", "model": "names with values"}


def plain_problem(error: ValidationError) -> str:
    """The first thing that is wrong, and where, in a user's words rather than the validator's."""
    first = error.errors()[0]
    wanted = _TYPES.get(first["type"].partition("_")[0])
    template = _PROBLEMS.get(first["type"], f"must be {wanted}, not {{given}}" if wanted else "cannot be {given}")
    problem = template.format(given=reprlib.repr(first["input"]), **first.get("ctx", {}))
    if where := ".".join(map(str, first["loc"])):
        return f"{where}{': ' if first['type'] == 'value_error' else ' '}{problem}"
    return problem if first["type"] == "value_error" else f"the content {problem}"


def validated(schema: type[Parsed], content: object, origin: object) -> Parsed:
    try:
        return schema.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        if first["loc"] == ("format",) and first["type"] == "literal_error":
            raise InputError(f"{origin} has a format that this version does not know. Upgrade it.") from None
        raise InputError(f"{origin}: {plain_problem(error)}.") from None


def read_yaml(schema: type[Parsed], path: Path) -> Parsed:
    try:
        content = yaml.load(read_text(path), yaml.CSafeLoader)
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None
    return validated(schema, content, path)
