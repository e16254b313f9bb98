"""What a trained model can do, and the kind that every recipe makes: a regression on named features."""

from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from typing import Protocol, Self

import numpy as np

from explorer.digest import digest
from explorer.errors import InputError
from explorer.genome.region import format_length
from explorer.genome.tracks import Tracks
from explorer.lazy import lazy
from explorer.memory_cache import cached
from explorer.models.card import MIN_REACH, Card
from explorer.models.features import FeatureSet, Weights
from explorer.models.inputs import Inputs
from explorer.models.model_file import read_model, write_model
from explorer.models.recipe import Recipe, Regressor
from explorer.models.recipes import recipe_named
from explorer.models.trees.trees import Trees
from explorer.samples.sample import Sample

_MOST_MAPS_LISTED = 16


class Model(Protocol):
    card: Card

    @property
    def features(self) -> FeatureSet:
        """The named quantities that it reads from the tracks."""

    @property
    def cache_key(self) -> str:
        """The same for models with the same content."""

    def predict(self, tracks: Tracks, bin_size: int, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """The contact of pairs of bins, sorted by their left bin, on the model's own scale. Bins may be fractions."""

    def reaching(self, reach: int) -> Self:
        """The same model, stopping at a shorter distance."""

    def save(self, path: str | Path) -> None: ...

    @staticmethod
    def load(path: str | Path) -> "Model":
        return FeatureModel(*read_model(Path(path)))

    @property
    def recipe(self) -> Recipe:
        return recipe_named(self.card.design.recipe)

    @property
    def reach(self) -> int:
        """The longest distance that it predicts."""
        return self.card.design.reach

    @property
    def flank(self) -> int:
        """How far outside a pair it reads."""
        return self.features.flank

    def describe(self) -> str:
        design, grouped = self.card.design, groupby(self.card.trained_on, lambda origin: origin.chroms)
        name = f"{design.recipe} ({design.encoding.upper()})" if len(self.recipe.offers) > 1 else design.recipe
        origins = (f"{' and '.join(one.sample for one in group)} {', '.join(chroms)}" for chroms, group in grouped)
        listed = "; ".join(origins)
        if (count := sum(len(one.chroms) for one in self.card.trained_on)) > _MOST_MAPS_LISTED:
            listed = f"{count} maps of {', '.join(one.sample for one in self.card.trained_on)}"
        return f"{name}, {self.recipe.source} {listed}"


@dataclass(frozen=True, eq=False)
class FeatureModel(Model):
    card: Card
    regressor: Regressor = field(repr=False)
    weights: Weights = field(repr=False)  # of the features

    def __post_init__(self) -> None:
        for array in (*vars(self.regressor).values(), *self.weights.values()):
            if isinstance(array, np.ndarray):
                array.flags.writeable = False  # or `cache_key` could go stale

    @lazy
    def features(self) -> FeatureSet:
        return replace(self.recipe.features_of(self.card), weights=self.weights)

    @lazy
    def cache_key(self) -> str:
        return digest(self)

    def predict(self, tracks: Tracks, bin_size: int, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        visible = self.card.design.visible(tracks)
        output = self.features.apply(self.regressor.predict, visible, bin_size, left, right)
        return self.recipe.to_contact(output + self.recipe.offset(self.weights, tracks, bin_size, left, right))

    def reaching(self, reach: int) -> Self:
        if not MIN_REACH <= reach <= self.reach:
            raise InputError(f"This model's reach can be from 100 kb to {format_length(self.reach)}.")
        design = self.card.design.model_copy(update={"reach": reach})
        return replace(self, card=self.card.model_copy(update={"design": design}))

    def save(self, path: str | Path) -> None:
        write_model(Path(path), self.card, self.regressor, self.weights)


def for_sample(model: Model, sample: Sample) -> Model:
    """A flexible model becomes one that reads just what the sample has. Any other stays as it is."""
    return _narrowed(model, sample) if isinstance(model, FeatureModel) and model.card.design.flexible else model


@cached
def _narrowed(model: FeatureModel, sample: Sample) -> Model:
    inputs = Inputs.of(model.card.design, sample)
    card = model.card.model_copy(update={"design": inputs.narrowed})
    return replace(model, card=card, weights=model.recipe.narrowed(model.weights, inputs))


def regressor_of(model: Model) -> Regressor:
    """For a model that can share a prediction out among its features."""
    if not isinstance(model, FeatureModel):
        raise InputError("This model cannot say what each feature contributes. Choose another `model`.")
    return model.regressor


def trees_of(model: Model) -> Trees:
    """For a model that can be explained by paths and usage."""
    if not isinstance(trees := regressor_of(model), Trees):
        raise InputError(f"The {model.recipe.name} model has no trees to follow. Choose another `model`.")
    return trees
