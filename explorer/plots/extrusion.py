"""The barriers that the Play button's cohesins run against."""

from typing import Any

import numpy as np

from explorer.models.extrusion.profiles import PROCESSIVITIES, ExtrusionProfiles
from explorer.models.store import DEFAULT
from explorer.plots.lanes import LANES
from explorer.plots.scene import Picture, Scene
from explorer.plots.shapes import MB
from explorer.plots.view import SIDES

# The top of the tracks, without and with room for the loops.
LOOPS = {False: LANES["ctcf"][1], True: LANES["ctcf"][1] + 3.4}


def extrusion_tracks(scene: Scene) -> dict[str, dict[str, Any]]:
    return {side: _dna_under(scene, picture) for side, picture in zip(SIDES, scene.pictures, strict=True)}


def _dna_under(scene: Scene, picture: Picture) -> dict[str, Any]:
    study = scene.study if picture.is_edited else scene.study.wild_type
    model = study.store.model(DEFAULT, study.sample, study.region.chrom)
    size, genome = study.bin_size, study.prediction.genome
    run = max(study.prediction.stretches, key=len)
    bins = np.arange(run.start, run.stop)
    frame = model.features.frame_around(model.card.design.visible(genome.tracks), size, bins[:1], bins[-1:])
    assert isinstance(frame, ExtrusionProfiles)
    kinds = [
        {"speeds": frame.speeds(kind)[:, bins - frame.bins.start].round(4).clip(1e-4).tolist(), "lifetime": run / size}
        for kind, run in PROCESSIVITIES.items()
    ]
    return {
        "places": (((bins if scene.along_edited else genome.layout.origin[bins]) + 0.5) * size / MB).tolist(),
        "kinds": kinds,
        "step": size / MB,
        "bins_in_view": scene.span.length / size,
        "ground": LOOPS[False],
    }
