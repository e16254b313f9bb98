"""Turn a band into an image of bounded size."""

from dataclasses import dataclass

import numpy as np

from explorer.genome.band import Band
from explorer.genome.region import format_length
from explorer.plots.shapes import MB

_MOST_CELLS = 640


@dataclass(frozen=True, eq=False)
class Image:
    """Row 0 lies at `y`."""

    values: np.ndarray
    x: float
    y: float
    width: float
    height: float
    bin_size: int
    block: int  # the span that one pixel averages

    def describe(self) -> str:
        bins = f"{format_length(self.bin_size)} bins"
        return bins if self.block == self.bin_size else f"mean of {bins} over {format_length(self.block)}"


def thinned(band: Band) -> Band:
    """Datashader's mean over blocks of bins. A window with fewer bins than the screen has pixels stays exact."""
    factor = -(-len(band.values) // _MOST_CELLS)
    if factor == 1:
        return band
    import datashader
    import xarray

    bins, width = band.region.bins(band.bin_size * factor), -(-(band.width + factor // 2) // factor)
    padded = np.full((len(bins) * factor, width * factor), np.nan, np.float32)
    row, column = band.first - bins.start * factor, factor // 2  # each block is centred on its diagonal
    padded[row : row + len(band.values), column : column + band.width] = band.values
    grid = xarray.DataArray(
        padded, {"y": np.arange(len(padded), dtype=float), "x": np.arange(padded.shape[1], dtype=float)}, ("y", "x")
    )
    means = datashader.Canvas(width, len(bins)).raster(grid, agg="mean", interpolate="nearest")
    return Band(band.chrom, band.bin_size * factor, bins.start, np.asarray(means.data, np.float32))


def square(band: Band) -> Image:
    bin_size, band = band.bin_size, thinned(band)
    start, length = band.region.start / MB, band.region.length / MB
    return Image(band.dense(), start, start, length, length, bin_size, band.bin_size)


def triangle(band: Band, height: int) -> Image:
    """Position along the bottom and distance upwards, as far as `height` base pairs."""
    bin_size, band = band.bin_size, thinned(band)
    count, rows = len(band.values), min(band.width, len(band.values), height // band.bin_size + 1)
    # Each diagonal is shifted by half a bin against the one below it.
    sheared = np.full((rows, 2 * count + 1), np.nan, np.float32)
    sheared[:, :-1] = band.window(band.bins, rows).values.T.repeat(2, axis=1)
    values = sheared.ravel()[: rows * 2 * count].reshape(rows, 2 * count)
    place = np.array([band.region.start, -band.bin_size / 2, band.region.length, rows * band.bin_size]) / MB
    x, y, length, top = place.tolist()
    return Image(values, x, y, length, top, bin_size, band.bin_size)
