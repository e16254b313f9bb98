"""Our metrics and calls against independent implementations."""

import importlib.util
import subprocess
import sys

import cooler
import numpy as np
import pandas as pd
import pytest
from scipy.sparse import coo_matrix
from scipy.stats import binom

from explorer.analysis.interactions import call_interactions
from explorer.analysis.metrics import score, stratum_adjusted_correlation
from explorer.analysis.profiles import insulation
from explorer.formats.map_writers import write_bands
from explorer.genome.region import Assembly
from tests.helpers import band_of, random_square


def as_cooler(band, path):
    write_bands(path, Assembly("toy", {"chr1": band.region.end}), band.bin_size, [band], {})
    return cooler.Cooler(str(path))


@pytest.fixture(scope="module")
def scorer(mirror):
    path = mirror.parent / "tools" / "score.py"
    if not path.exists():
        pytest.skip("there is no independent scorer beside the mirror")
    specification = importlib.util.spec_from_file_location("scorer", path)
    module = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    return module


def test_auc_equals_the_independent_scorers(workspace, scorer, tmp_path):
    study = workspace.study("k562", "chr20")
    study.save(tmp_path / "map.cool")
    expected = scorer.auc(str(tmp_path / "map.cool"), scorer.mirrored("K562", "contacts chr20"), "chr20")
    assert score(study.measured, study.predicted).auc == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("mutant", ["DelB", "DelBs"])
def test_junction_error_equals_the_independent_scorers(workspace, scorer, tmp_path, mutant):
    from benchmarks.accuracy import junction_error

    study = workspace.study("limb", "chr1:72.5-79.5Mb", edits=[mutant])
    study.save(tmp_path / "map.cool")
    expected = scorer.junction(str(tmp_path / "map.cool"), scorer.mirrored("limb", f"contacts {mutant}"), mutant)
    assert junction_error(study) == pytest.approx(expected, abs=0.02)
    assert expected <= 0.35


def test_scc_agrees_with_hicrep():
    hicrep = pytest.importorskip("hicrep.hicrep")
    shifted = np.roll(random_square(600, 2), 6, (0, 1))
    squares = random_square(600, 1), shifted + 1
    # These are the steps of hicrepSCC, which itself no longer runs under pandas 3.
    expected = hicrep.sccByDiag(
        *(hicrep.meanFilterSparse(hicrep.trimDiags(coo_matrix(np.triu(one)), 17, False), 2) for one in squares), 17
    )
    one, other = (band_of(square, width=17) for square in squares)
    assert stratum_adjusted_correlation(one, other) == pytest.approx(expected, abs=0.02)


def test_insulation_equals_cooltools_on_a_map_that_we_wrote(tmp_path):
    cooltools = pytest.importorskip("cooltools")
    band = band_of(random_square(300), width=80).without(range(100, 103))
    table = cooltools.insulation(as_cooler(band, tmp_path / "map.cool"), [100_000], ignore_diags=2)
    ours, theirs = insulation(band, 100_000), table.log2_insulation_score_100000.to_numpy()
    both = np.isfinite(ours + theirs)
    assert both.sum() > 270
    assert np.ptp((ours - theirs)[both]) < 1e-5


def test_the_spline_test_agrees_with_fithic(tmp_path):
    pytest.importorskip("fithic")
    # Few outliers: with many, fithic's second pass misplaces its bins, as it leaves their distances in the sums.
    random, apart = np.random.default_rng(0), abs(np.subtract.outer(range(800), range(800)))
    loops = np.where(random.random(apart.shape) < 0.008, random.uniform(1.5, 5, apart.shape), 1)
    band = band_of(random.poisson(900 / (apart + 1) * loops).astype(float), width=61)
    ours = call_interactions(band)
    middle = np.arange(800) * 10_000 + 5000
    contacts = {0: "chr1", 1: middle[ours.left], 2: "chr1", 3: middle[ours.right], 4: ours["count"].astype(int)}
    pd.DataFrame(contacts).to_csv(tmp_path / "contacts.gz", sep="\t", header=False, index=False)
    pd.DataFrame({0: "chr1", 1: 0, 2: middle, 3: 1, 4: 1}).to_csv(
        tmp_path / "bins.gz", sep="\t", header=False, index=False
    )
    arguments = "-i contacts.gz -f bins.gz -o out -r 10000 -p 2 -L 20000 -U 600000"
    subprocess.run([sys.executable, "-m", "fithic", *arguments.split()], cwd=tmp_path, check=True, capture_output=True)
    theirs = pd.read_csv(next(tmp_path.glob("out/*pass2*significances*")), sep="\t")
    # That shift also makes it judge the nearest diagonal by the next one's mean, so that diagonal is left out.
    compared = ours.right - ours.left > 2
    np.testing.assert_allclose(ours.expected[compared], theirs.ExpCC[compared], rtol=0.03)
    found, expected = (ours.p < 1e-4) & compared, (theirs["p-value"] < 1e-4) & compared
    assert expected.sum() > 200
    assert (found & expected).sum() / (found | expected).sum() > 0.97


def test_the_binomial_test_is_the_papers_formula():
    calls = call_interactions(band_of(random_square(50)), "binomial")
    diagonal = calls[calls.right - calls.left == 7]
    np.testing.assert_allclose(
        diagonal.p, binom.sf(diagonal["count"] - 1, diagonal["count"].sum(), 1 / len(diagonal)), rtol=1e-5
    )


def test_a_sparse_map_is_also_scored_with_its_empty_pairs():
    rate = random_square(200) / 300 + 0.01
    reads = np.triu(np.random.default_rng(0).poisson(rate)).astype(float)
    sparse, deep = (score(band_of(square), band_of(rate)) for square in (reads, 1000 * rate))
    assert sparse.auc_with_empty > sparse.auc > 0
    assert f"{sparse.empty:.0%} of the pairs have no reads" in sparse.caveat
    assert (deep.empty, deep.caveat) == (0, "")
