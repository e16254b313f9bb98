"""Read YAML and JSON content into checked values."""

from pathlib import Path
from typing import TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from explorer.errors import InputError
from explorer.formats.text import read_text


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


Parsed = TypeVar("Parsed", bound=BaseModel)


def validated(schema: type[Parsed], content: object, origin: object) -> Parsed:
    try:
        return schema.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the content"
        if where == "format" and first["type"] == "literal_error":
            raise InputError(f"{origin} has a format that this version does not know. Upgrade it.") from None
        raise InputError(f"{origin}: {where}: {first['msg']}.") from None


def read_yaml(schema: type[Parsed], path: Path) -> Parsed:
    try:
        content = yaml.load(read_text(path), yaml.CSafeLoader)
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None
    return validated(schema, content, path)
