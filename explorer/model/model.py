"""A trained model, and its file: NumPy arrays with a JSON card, never a pickle."""

import json
import zipfile
import zlib
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Literal, Self, get_args

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from explorer.errors import InputError
from explorer.genome.curve import DistanceCurve
from explorer.genome.region import format_length
from explorer.genome.sample import Sample
from explorer.genome.tracks import CTCF
from explorer.model.extrusion import extrusion_features
from explorer.model.features import DISTANCE, FeatureSet
from explorer.model.hicreg import hicreg_features
from explorer.model.three_d_predictor import three_d_predictor_features
from explorer.model.trees import Trees

FORMAT = 1
MAX_REACH = 6_000_000
Recipe = Literal["extrusion", "hicreg", "3dpredictor", "linear", "distance"]
RECIPES: tuple[Recipe, ...] = get_args(Recipe)
Encoding = Literal["window", "pair-concat", "multi-cell"]


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Design(Value):
    """Everything that fixes a model's features."""

    recipe: Recipe
    reach: int = Field(gt=0, le=MAX_REACH)
    tracks: tuple[str, ...] = ()
    encoding: Encoding = "window"
    orientation: bool = False
    expression: bool = False

    @property
    def marks(self) -> tuple[str, ...]:
        return tuple(track for track in self.tracks if track != CTCF)

    @property
    def features(self) -> FeatureSet:
        return _features(self)


@cache
def _features(design: Design) -> FeatureSet:
    match design.recipe:
        case "extrusion":
            return extrusion_features(design.marks, design.expression)
        case "3dpredictor":
            return three_d_predictor_features(design.expression)
        case "hicreg" | "linear":
            return hicreg_features(design.tracks, design.encoding != "pair-concat")
    return FeatureSet((DISTANCE,))


class Origin(Value):
    sample: str
    species: str
    chroms: tuple[str, ...]
    simulated: bool = False


class Card(Value):
    format: int = FORMAT
    design: Design
    features: tuple[str, ...]
    trained_on: tuple[Origin, ...]
    curve: DistanceCurve  # of the training maps
    out_of_bag_importance: tuple[float, ...] | None = None


@dataclass(frozen=True, eq=False)
class Model:
    card: Card
    trees: Trees

    @property
    def design(self) -> Design:
        return self.card.design

    def reaching(self, reach: int) -> Self:
        """The same model, stopping at a shorter distance."""
        if not 100_000 <= reach <= self.design.reach:
            raise InputError(f"This model's reach can be from 100 kb to {format_length(self.design.reach)}.")
        return replace(
            self, card=self.card.model_copy(update={"design": self.design.model_copy(update={"reach": reach})})
        )

    def describe(self) -> str:
        recipe = self.design.recipe + (f" ({self.design.encoding.upper()})" if self.design.recipe == "hicreg" else "")
        grouped = groupby(self.card.trained_on, lambda origin: origin.chroms)
        origins = (f"{' and '.join(one.sample for one in group)} {', '.join(chroms)}" for chroms, group in grouped)
        return f"{recipe}, trained on {'; '.join(origins)}"

    def has_seen(self, sample: Sample, chrom: str) -> bool:
        """Whether it was trained on this chromosome, in any cell type. Simulations say nothing of real ones."""
        return any(
            chrom in origin.chroms and (origin.species, origin.simulated) == (sample.assembly.species, sample.simulated)
            for origin in self.card.trained_on
        )

    def save(self, path: str | Path) -> None:
        arrays = {name: getattr(self.trees, name) for name in Trees.__dataclass_fields__}
        with Path(path).open("wb") as file:
            np.savez_compressed(file, card=self.card.model_dump_json(), **arrays)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        try:
            with Path(path).open("rb") as file, np.load(file, allow_pickle=False) as arrays:
                content = json.loads(str(arrays["card"]))
                if content["format"] != FORMAT:
                    raise InputError(f"{path} has model format {content['format']}, which needs a newer version.")
                card = Card.model_validate(content)
                trees = Trees(**{name: arrays[name] for name in Trees.__dataclass_fields__})
        except InputError:
            raise
        except (OSError, EOFError, KeyError, TypeError, ValueError, ValidationError, zipfile.BadZipFile, zlib.error):
            raise InputError(f"{path} is not a whole model file. Make one with contact-explorer train.") from None
        if list(card.features) != card.design.features.names or not trees.is_sound(len(card.features)):
            raise InputError(f"{path} is damaged: its trees do not match its features. Train it again.")
        return cls(card, trees)
