import numpy as np

from explorer.genome.band import Band
from explorer.genome.tracks import Genes, Signal, Sites, Tracks

PEAKS = (
    "chr1\t1000\t1200\ta\t500\t.\t12.5\t-1\t3\t90\n"
    "chr1\t5000\t5300\tb\t900\t.\t40.25\t-1\t3\t90\n"
    "chr2\t700\t900\tc\t100\t.\t3\t-1\t3\t90\n"
)


def random_tracks(seed=0, length=8_000_000):
    random = np.random.default_rng(seed)
    position = np.sort(random.choice(length, length // 50_000, replace=False))
    strand, motif = random.integers(-1, 2, len(position)), random.random(len(position))
    sites = Sites(position, strand, random.random(len(position)), motif * (strand > 0), motif * (strand < 0))
    start = np.sort(random.choice(length - 300_000, length // 100_000, replace=False))
    names = np.array([f"G{number}" for number in range(len(start))], object)
    genes = Genes(
        start,
        start + random.integers(2000, 300_000, len(start)),
        random.choice([-1, 1], len(start)),
        names,
        random.lognormal(0, 2, len(start)),
    )
    peaks = np.arange(0, length - 20_000, 23_000)
    marks = {
        "H3K27ac": Signal(peaks, peaks + random.integers(200, 20_000, len(peaks)), random.lognormal(size=len(peaks)))
    }
    return Tracks("chr1", length, sites, genes, marks, np.linspace(0.1, 4, 101))


def band_of(square, bin_size=10_000, width=None, first=0):
    left, right = np.triu_indices(len(square))
    near = right - left < (width or len(square))
    bins = range(first, first + len(square))
    return Band.from_pairs("chr1", bin_size, bins, left[near] + first, right[near] + first, square[left, right][near])


def random_square(size, seed=0):
    """Poisson counts with distance decay and domains of 20 bins."""
    left, right = np.indices((size, size))
    rate = 900 / (abs(left - right) + 1) * np.where(left // 20 == right // 20, 3, 1)
    upper = np.triu(np.random.default_rng(seed).poisson(rate))
    return (upper + np.triu(upper, 1).T).astype(float)


def assert_same_map(one, other, rtol=1e-6):
    width = max(one.width, other.width)
    assert one.bins == other.bins
    np.testing.assert_allclose(one.window(one.bins, width).values, other.window(one.bins, width).values, rtol=rtol)
