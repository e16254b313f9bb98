"""The barriers that the Play button's cohesins run against."""

from typing import Any

import numpy as np

from explorer.models.extrusion.profiles import PROCESSIVITIES, ExtrusionProfiles
from explorer.models.store import DEFAULT
from explorer.plots.axis import derivatives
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
    size, stretch = study.bin_size, scene.axis.stretch or derivatives(study.contacts)[0]
    span, path = scene.span if scene.along_edited else stretch.span, stretch.pieces.path
    bins = np.array(span.bins(size))
    middles = bins * size + size // 2
    if not scene.along_edited:  # where only the window's own chromosome is drawn
        middles = path.to_reference(middles, study.region.chrom)
        bins, middles = bins[middles >= 0], middles[middles >= 0]
    frame = model.features.frame_around(model.card.design.visible(stretch.pieces.tracks), size, bins[:1], bins[-1:])
    assert isinstance(frame, ExtrusionProfiles)
    kinds = [
        {"speeds": frame.speeds(kind)[:, bins - frame.bins.start].round(4).clip(1e-4).tolist(), "lifetime": run / size}
        for kind, run in PROCESSIVITIES.items()
    ]
    return {
        "places": (middles / MB).tolist(),
        "kinds": kinds,
        "step": size / MB,
        "bins_in_view": scene.span.length / size,
        "ground": LOOPS[False],
    }
