"""A model's file: NumPy arrays with a JSON card, never a pickle."""

import json
import zipfile
import zlib
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from explorer.errors import InputError
from explorer.formats.files import atomic
from explorer.models.card import Card
from explorer.models.extrusion.weights import extended, for_every_lack, widened
from explorer.models.features import Weights
from explorer.models.linear import Linear
from explorer.models.recipe import Regressor
from explorer.models.recipes import recipe_named
from explorer.models.trees.trees import Trees

FORMAT, _OLDEST_FORMAT = 5, 2
_REGRESSORS: dict[str, type[Regressor]] = {"trees": Trees, "linear": Linear}


def write_model(path: Path, card: Card, regressor: Regressor, weights: Weights) -> None:
    head = {"format": FORMAT, "regressor": type(regressor).__name__.lower()}
    arrays: dict[str, Any] = {part.name: getattr(regressor, part.name) for part in fields(regressor)} | dict(weights)
    with atomic(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, card=json.dumps(head | card.model_dump(mode="json")), **arrays)


def read_model(path: Path) -> tuple[Card, Regressor, Weights]:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            arrays = dict(stored)
        content, arrays = _migrated(json.loads(str(arrays.pop("card"))), arrays, path)
        kind, card = _REGRESSORS[content.pop("regressor")], Card.model_validate(content)
        are_numbers = all(array.dtype.kind in "if" and np.isfinite(array).all() for array in arrays.values())
        regressor = kind(*(arrays.pop(part.name) for part in fields(kind)))
    except InputError:
        raise
    except (OSError, EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile, zlib.error):
        raise InputError(f"{path} is not a whole model file. Make one with contact-explorer train.") from None
    recipe = recipe_named(card.design.recipe)
    names = recipe.features_of(card).names
    if not (
        are_numbers and list(card.features) == names and regressor.is_sound(len(names)) and recipe.suit(arrays, card)
    ):
        raise InputError(f"{path} is damaged: its trees or weights do not match its features. Train it again.")
    return card, regressor, arrays


def _migrated(
    content: dict[str, Any], arrays: dict[str, np.ndarray], path: Path
) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    found = content["format"]
    if not _OLDEST_FORMAT <= found <= FORMAT:
        remedy = "needs a newer version" if found > FORMAT else "is no longer read. Train it again"
        raise InputError(f"{path} has model format {found}, which {remedy}.")
    del content["format"]
    if found < 3:
        content["regressor"] = "trees"
    if found < 5:
        arrays = for_every_lack(widened(arrays))
    if found < 4:
        (content.get("effort") or {}).pop("far_compartments", None)
        arrays = extended(arrays) if content["design"]["recipe"] == "extrusion" else arrays
    return content, arrays
