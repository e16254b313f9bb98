"""The barriers that the Play button's cohesins run against."""

from typing import Any, cast

import numpy as np

from explorer.models.extrusion.profiles import PROCESSIVITIES, ExtrusionProfiles
from explorer.models.store import DEFAULT
from explorer.plots.axis import Axis
from explorer.plots.lanes import LANES, tracks_along, tracks_under
from explorer.plots.pictures import Picture
from explorer.plots.scene import Scene
from explorer.plots.shapes import MB
from explorer.plots.view import SIDES

# The top of the tracks, without and with room for the loops.
LOOPS = {False: LANES["ctcf"][1], True: LANES["ctcf"][1] + 3.4}
_SECONDS_TO_CROSS, _WIDEST_CROSSING = 14, 6_000_000


def extrusion_tracks(scene: Scene) -> dict[str, dict[str, Any]]:
    return {side: _dna_under(scene, picture) for side, picture in zip(SIDES, scene.pictures, strict=True)}


def _dna_under(scene: Scene, picture: Picture) -> dict[str, Any]:
    """Cohesin runs along the edited chromosome even where the maps show the reference."""
    study, size, axis = scene.study, scene.study.bin_size, scene.axis
    model = study.store.model(DEFAULT, picture.sample, study.region.chrom)
    tracks = tracks_under(scene, picture, *(marks := model.card.design.marks))
    if projected := picture.is_edited and study.edits and not scene.along_edited:
        stretch = scene.derivatives[0]
        axis, tracks = Axis(stretch.pieces.path, stretch.span, stretch), tracks_along(study, stretch, *marks)
    margin = axis.span.length // 5
    bins = np.arange(max(axis.span.start - margin, 0) // size, min(axis.span.end + margin, axis.path.length) // size)
    places = bins * size + size // 2
    if projected:
        places = axis.path.to_reference(places, study.region.chrom)
    frame = model.features.frame_around(model.card.design.visible(tracks), size, bins[:1], bins[-1:])
    speeds = (cast(ExtrusionProfiles, frame).speeds(kind)[:, bins - frame.bins.start] for kind in PROCESSIVITIES)
    return {
        "places": [at / MB if at >= 0 else None for at in places.tolist()],
        "kinds": [
            {"speeds": own.round(4).clip(1e-4).tolist(), "lifetime": processivity / size}
            for own, processivity in zip(speeds, PROCESSIVITIES.values(), strict=True)
        ],
        "step": size / MB,
        "ticks_a_second": min(scene.span.length, _WIDEST_CROSSING) / size / _SECONDS_TO_CROSS,
        "ground": LOOPS[False],
    }
