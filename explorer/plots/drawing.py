"""Everything that one map and its tracks need, ready to be drawn."""

from dataclasses import dataclass

from explorer.plots import raster
from explorer.plots.lanes import lane_shapes
from explorer.plots.overlays import map_overlays
from explorer.plots.scene import Picture, Scene
from explorer.plots.shapes import Shapes

# The narrowest that the tracks are ever drawn, which decides how many gene names fit.
_TRACK_PIXELS = {"squares": 340, "triangles": 760}


@dataclass(frozen=True, eq=False)
class Drawing:
    picture: Picture
    image: raster.Image | None
    overlays: Shapes
    lanes: Shapes


def track_pixels(scene: Scene) -> int:
    return _TRACK_PIXELS[scene.view.layout]


def draw(scene: Scene, before: tuple[Drawing, ...] = ()) -> tuple[Drawing, ...]:
    """`before` are drawings in the same layout, whose images are kept where the map is the same."""
    images = {(drawing.picture.cache_key, drawing.picture.scale): drawing.image for drawing in before}

    def image(picture: Picture) -> raster.Image | None:
        if (key := (picture.cache_key, picture.scale)) in images or picture.shown is None:
            return images.get(key)
        return (
            raster.square(picture.shown)
            if scene.view.layout == "squares"
            else raster.triangle(picture.shown, scene.height)
        )

    return tuple(
        Drawing(picture, image(picture), map_overlays(scene, picture), lane_shapes(scene, picture, track_pixels(scene)))
        for picture in scene.pictures
    )
