"""Train a recipe on chromosomes of one or more samples."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from threadpoolctl import threadpool_limits

from explorer.errors import InputError, unknown
from explorer.genome.region import format_length
from explorer.genome.sample import Sample
from explorer.genome.tracks import CTCF
from explorer.model import learners
from explorer.model.calibration import calibrate
from explorer.model.examples import Lesson, gather
from explorer.model.model import MAX_REACH, RECIPES, Card, Design, Encoding, Model, Origin, Recipe
from explorer.model.transfer import borrowed_maps
from explorer.model.tree_targets import tree_targets
from explorer.model.trees import Trees

DEFAULT_REACH: dict[Recipe, int] = {
    "extrusion": 3_000_000,
    "hicreg": 1_000_000,
    "3dpredictor": 1_500_000,
    "linear": 1_000_000,
    "distance": 3_000_000,
    "transfer": 3_000_000,
}


@dataclass(frozen=True)
class Effort:
    """How much to learn from. All but `pairs` and `seed` apply to the default recipe only."""

    pairs: int = 400_000
    steps: int = 140
    trees: int = 200
    seed: int = 0
    far_compartments: bool = True


USUAL = Effort()


def choose_design(
    recipe: str,
    samples: Sequence[Sample],
    *,
    encoding: Encoding = "window",
    reach: int | None = None,
    tracks: Sequence[str] | None = None,
    cells: Sequence[Sample] = (),
) -> Design:
    """The recipe over whatever the `samples` all have. MULTI-CELL reads the tracks of `cells` instead."""
    if recipe not in RECIPES:
        raise unknown("recipe", recipe, RECIPES)
    if reach is not None and not 100_000 <= reach <= MAX_REACH:
        raise InputError(f"The reach must be from 100 kb to {format_length(MAX_REACH)}, not {format_length(reach)}.")
    if encoding != "window" and recipe not in ("hicreg", "linear"):
        raise InputError(f"The {encoding} features belong to the hicreg and linear recipes, not to {recipe}.")
    if encoding == "multi-cell":
        chosen = [
            f"{mark}@{cell.name}"
            for cell in cells or samples
            for mark in (CTCF, *cell.marks)
            if tracks is None or mark in tracks
        ]
    elif tracks is None:
        chosen = [CTCF, *(mark for mark in samples[0].marks if all(mark in sample.marks for sample in samples))]
    else:
        chosen = list(tracks)
    reads_sites = recipe in ("extrusion", "3dpredictor")
    return Design(
        recipe=recipe,
        reach=reach or DEFAULT_REACH[recipe],
        tracks=tuple(chosen) if recipe in ("extrusion", "hicreg", "linear") else (),
        encoding=encoding,
        orientation=reads_sites and all(sample.has_orientation for sample in samples),
        expression=reads_sites and all(sample.has_expression for sample in samples),
    )


def train(design: Design, lessons: Sequence[Lesson], bin_size: int | None = None, effort: Effort = USUAL) -> Model:
    examples = gather(design, lessons, bin_size, effort.pairs, effort.seed)
    importance, weights = None, design.features.weights
    match design.recipe:
        case "extrusion":
            with threadpool_limits(1, "blas"):  # these products are too small to share out
                fit = calibrate(examples, effort.steps, effort.seed)
                matrix, target = tree_targets(examples, fit, effort.far_compartments)
            weights, trees = fit.features.weights, learners.fit_shallow(matrix, target, effort.trees)
        case "3dpredictor":
            trees = learners.fit_three_d_predictor(examples.matrix, np.log(examples.count))
        case "hicreg":
            trees, rises = learners.fit_forest(examples.matrix, np.log1p(examples.count))
            importance = tuple(rises.tolist())
        case "linear":
            trees = learners.fit_linear(examples.matrix, np.log(examples.count))
        case "distance":
            trees = learners.constant(0)
        case "transfer":
            if len({lesson.sample.assembly.name for lesson in lessons}) > 1:
                raise InputError("Maps on different assemblies cannot be averaged. Give samples on one assembly.")
            weights = borrowed_maps([lesson.band(examples.curve.bin_size) for lesson in lessons], design.reach)
            trees = learners.identity(1, -5, 5)
    origins = [
        Origin(
            sample=sample.name,
            species=sample.assembly.species,
            assembly=sample.assembly.name,
            chroms=tuple(dict.fromkeys(one.chrom for one in lessons if one.sample is sample and not one.predicted)),
            simulated=sample.simulated,
        )
        for sample in dict.fromkeys(lesson.sample for lesson in lessons)
    ]
    features = tuple(design.features.names)
    card = Card(
        design=design,
        features=features,
        trained_on=tuple(origins),
        curve=replace(examples.curve, covered=()),
        out_of_bag_importance=importance,
    )
    return Model(card, trees, weights)


def train_ensemble(design: Design, lessons: Sequence[Lesson], bin_size: int | None = None) -> Model:
    """HiC-Reg's ensemble: one model for each sample, averaged."""
    if design.features.weights or design.recipe == "transfer":
        raise InputError(f"One {design.recipe} model already pools its samples. Leave out --ensemble.")
    samples = dict.fromkeys(lesson.sample for lesson in lessons)
    bin_size = bin_size or lessons[0].band(None).bin_size
    models = [train(design, [lesson for lesson in lessons if lesson.sample is sample], bin_size) for sample in samples]
    curve = models[0].card.curve
    distances = np.array(curve.distances)
    contacts = np.exp(np.mean([np.log(model.card.curve.at(distances, curve.bin_size)) for model in models], axis=0))
    summary = {
        "trained_on": tuple(origin for model in models for origin in model.card.trained_on),
        "curve": replace(curve, contacts=tuple(contacts.tolist())),
        "out_of_bag_importance": None,
    }
    return Model(
        models[0].card.model_copy(update=summary), Trees.join([model.trees for model in models]).scaled(1 / len(models))
    )
