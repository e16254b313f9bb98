"""Every recipe, by name."""

from explorer.errors import unknown
from explorer.models.baselines import DistanceAlone, LinearRegression
from explorer.models.extrusion.recipe import Extrusion
from explorer.models.hicreg import HicReg
from explorer.models.recipe import Recipe
from explorer.models.three_d_predictor import ThreeDPredictor
from explorer.models.transfer import Transfer

RECIPES: dict[str, Recipe] = {
    recipe.name: recipe
    for recipe in (Extrusion(), ThreeDPredictor(), HicReg(), LinearRegression(), DistanceAlone(), Transfer())
}


def recipe_named(name: str) -> Recipe:
    if name not in RECIPES:
        raise unknown("recipe", name, RECIPES)
    return RECIPES[name]
