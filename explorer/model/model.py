"""A trained model, and its file: NumPy arrays with a JSON card, never a pickle."""

import json
import zipfile
import zlib
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, Self, get_args

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from explorer.errors import InputError
from explorer.genome.curve import DistanceCurve
from explorer.genome.region import format_length
from explorer.genome.sample import Sample
from explorer.genome.tracks import CTCF
from explorer.model.extrusion import extrusion_features
from explorer.model.features import DISTANCE, FeatureSet, Weights
from explorer.model.hicreg import hicreg_features
from explorer.model.three_d_predictor import three_d_predictor_features
from explorer.model.transfer import TRANSFER_FEATURES, holds_maps_of
from explorer.model.trees import Trees

FORMAT = 2
MAX_REACH = 6_000_000
Recipe = Literal["extrusion", "hicreg", "3dpredictor", "linear", "distance", "transfer"]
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
        case "transfer":
            return TRANSFER_FEATURES
    return FeatureSet((DISTANCE,))


class Origin(Value):
    sample: str
    species: str
    assembly: str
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
    weights: Weights = field(default_factory=dict)  # of the features

    @property
    def design(self) -> Design:
        return self.card.design

    @property
    def features(self) -> FeatureSet:
        return replace(self.design.features, weights=self.weights)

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
        source = "copying the measured map of" if self.design.recipe == "transfer" else "trained on"
        return f"{recipe}, {source} {'; '.join(origins)}"

    def caveat(self, chrom: str) -> str:
        """What to tell a reader of a chromosome that the model has seen."""
        if self.design.recipe == "transfer":
            return (
                f"The prediction is a copy of a measured map of {chrom}, and reads no tracks. "
                "Where that map is masked it is distance alone."
            )
        return f"The model was trained on {chrom}, so agreement with the measured map is flattering."

    def has_seen(self, sample: Sample, chrom: str) -> bool:
        """Whether it was trained on this chromosome, in any cell type. Simulations say nothing of real ones."""
        return any(
            chrom in origin.chroms and (origin.species, origin.simulated) == (sample.assembly.species, sample.simulated)
            for origin in self.card.trained_on
        )

    def save(self, path: str | Path) -> None:
        arrays: dict[str, Any] = {name: getattr(self.trees, name) for name in Trees.__dataclass_fields__}
        arrays.update(self.weights)
        with Path(path).open("wb") as file:
            np.savez_compressed(file, card=self.card.model_dump_json(), **arrays)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        try:
            with Path(path).open("rb") as file, np.load(file, allow_pickle=False) as arrays:
                content = json.loads(str(arrays["card"]))
                if (found := content["format"]) != FORMAT:
                    remedy = "needs a newer version" if found > FORMAT else "is no longer read. Train it again"
                    raise InputError(f"{path} has model format {found}, which {remedy}.")
                card = Card.model_validate(content)
                trees = Trees(**{name: arrays[name] for name in Trees.__dataclass_fields__})
                weights = {name: arrays[name] for name in sorted(arrays.keys() - {"card", *vars(trees)})}
        except InputError:
            raise
        except (OSError, EOFError, KeyError, TypeError, ValueError, ValidationError, zipfile.BadZipFile, zlib.error):
            raise InputError(f"{path} is not a whole model file. Make one with contact-explorer train.") from None
        names = card.design.features.names
        if not (list(card.features) == names and trees.is_sound(len(names)) and _suit(weights, card)):
            raise InputError(f"{path} is damaged: its trees or weights do not match its features. Train it again.")
        return cls(card, trees, weights)


def _suit(weights: Weights, card: Card) -> bool:
    if not all(array.dtype.kind in "if" and np.isfinite(array).all() for array in weights.values()):
        return False
    if card.design.recipe == "transfer":
        return holds_maps_of(weights, [chrom for origin in card.trained_on for chrom in origin.chroms])
    found, wanted = (
        {name: array.shape for name, array in one.items()} for one in (weights, card.design.features.weights)
    )
    return found == wanted
