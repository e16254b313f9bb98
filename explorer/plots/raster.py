"""Turn a band into an image of bounded size."""

from dataclasses import dataclass

import numpy as np

from explorer.genome.band import Band
from explorer.genome.region import format_length
from explorer.plots.shapes import MB

_MOST_CELLS = 640


@dataclass(frozen=True, eq=False)
class Image:
    """A band as a symmetric square, or as a triangle with position along the bottom and distance upwards."""

    band: Band  # in the bins that are drawn
    diagonals: int  # how many there is room for
    is_square: bool
    bin_size: int  # before any were averaged

    @property
    def place(self) -> tuple[float, float, float, float]:
        """Its left, where row 0 lies, its width and its height, in megabases."""
        start, length, block = self.band.region.start / MB, self.band.region.length / MB, self.band.bin_size / MB
        return (start, start, length, length) if self.is_square else (start, -block / 2, length, self.diagonals * block)

    @property
    def cells(self) -> np.ndarray:
        """Bins × diagonals, as far as the band has them."""
        return self.band.window(self.band.bins, min(self.band.width, self.diagonals)).values

    @property
    def values(self) -> np.ndarray:
        if self.is_square:
            return self.band.dense()
        count, rows = len(self.band.values), self.diagonals
        # Each diagonal is shifted by half a bin against the one below it.
        sheared = np.full((rows, 2 * count + 1), np.nan, np.float32)
        sheared[:, :-1] = self.cells.T.repeat(2, axis=1)
        return sheared.ravel()[: rows * 2 * count].reshape(rows, 2 * count)

    def describe(self) -> str:
        bins, block = f"{format_length(self.bin_size)} bins", self.band.bin_size
        return bins if block == self.bin_size else f"mean of {bins} over {format_length(block)}"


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
    drawn = thinned(band)
    if drawn.far:  # a band this short has room for them
        drawn = Band.from_pairs(drawn.chrom, drawn.bin_size, drawn.bins, *drawn.window(drawn.bins).pairs())
    return Image(drawn, len(drawn.values), True, band.bin_size)


def triangle(band: Band, height: int) -> Image:
    """As far up as `height` base pairs."""
    drawn = thinned(band)
    return Image(drawn, min(drawn.width, len(drawn.values), height // drawn.bin_size + 1), False, band.bin_size)
