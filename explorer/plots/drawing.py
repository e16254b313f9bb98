"""Everything that one map and its tracks need, ready to be drawn."""

from collections.abc import Hashable
from dataclasses import dataclass

from explorer.plots import raster
from explorer.plots.lanes import lane_shapes
from explorer.plots.overlays import map_overlays
from explorer.plots.pictures import Picture
from explorer.plots.scene import Scene
from explorer.plots.shapes import Shapes

USUAL_TRACK_PIXELS = 420


@dataclass(frozen=True, eq=False)
class Drawing:
    scene: Scene
    picture: Picture
    image: raster.Image | None
    image_key: Hashable
    overlays: Shapes

    def lanes(self, pixels: int = USUAL_TRACK_PIXELS, wait: bool = True) -> Shapes:
        """The width decides how many gene names fit. Unless it is to `wait`, a scan that is not ready is left out."""
        return lane_shapes(self.scene, self.picture, pixels, wait)


def draw(scene: Scene, before: tuple[Drawing, ...] = ()) -> tuple[Drawing, ...]:
    """Images in `before` are used again."""
    images = {drawing.image_key: drawing.image for drawing in before}
    height = scene.height if scene.view.layout == "triangles" else None

    def drawn(picture: Picture) -> Drawing:
        key = picture.cache_key, picture.scale, height
        image = images.get(key)
        if not image and picture.shown:
            image = raster.triangle(picture.shown, height) if height else raster.square(picture.shown)
        return Drawing(scene, picture, image, key, map_overlays(scene, picture))

    return tuple(map(drawn, scene.pictures))
