import numpy as np
import pandas as pd
import pytest

from explorer.errors import InputError
from explorer.formats.chain import Chain, lift
from explorer.genome.nomenclature import is_nomenclature, parse_nomenclature
from explorer.genome.notation import parse_edit
from explorer.genome.placing import moved
from explorer.genome.region import Assembly, Region

CHAINS = """chain 10 chr1 10000 + 0 1000 chr3 10000 + 0 1000 1
1000

chain 900 chr1 10000 + 0 3000 chr1 20000 + 500 3450 2
1000 100 50
1900

chain 50 chr1 10000 + 5000 6000 chr2 10000 - 0 1000 3
1000
"""


@pytest.fixture
def chain(file):
    return file(CHAINS, "a.chain")


def test_the_best_chain_counts_and_a_gap_lifts_nothing(chain):
    rows = pd.DataFrame({"chrom": "1", "start": [10, 900, 1020, 5000], "end": [20, 1200, 1030, 5010], "strand": 1})
    assert lift(rows, chain).to_numpy().tolist() == [
        ["chr1", 510, 520, 1],
        ["chr1", 1400, 1650, 1],
        ["chr2", 9990, 10000, -1],
    ]


def test_a_chain_read_backwards_undoes_itself(chain):
    start = np.array([0, 999, 1100, 2999, 5000, 5999])
    there = Chain.read(chain).spans(["chr1"] * len(start), start, start + 1)
    back = Chain.read(chain, backwards=True).spans(list(there.chrom), there.start, there.end)
    assert (set(back.chrom), back.start.tolist()) == ({"chr1"}, start.tolist())


def test_both_anchors_of_a_pair_are_lifted_and_stay_in_order(chain):
    anchors = [[10, 20, 2000, 2010], [10, 20, 5000, 5010], [5000, 5010, 5500, 5510]]
    pairs = pd.DataFrame(anchors, columns=["start", "end", "start2", "end2"]).assign(chrom="chr1")
    assert lift(pairs, chain).to_numpy().tolist() == [[510, 520, 2450, 2460, "chr1"], [9490, 9500, 9990, 10000, "chr2"]]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("bnd:chr1:100:+/chr1:5100:-@het", "bnd:chr1:600:+/chr2:9,900:+@het"),
        ("ins:chr1:5100=chr1:10-20", "ins:chr2:9,900=chr1:510-520:-"),
        ("chr1:g.5001A>G", "chr2:g.10000T>C"),
        ("chr1:g.5001_5002insAAC", "chr2:g.9999_10000insGTT"),
    ],
)
def test_a_variant_turns_round_with_its_dna(chain, before, after):
    def move(region):
        chrom, start, end, strand = Chain.read(chain).spans([region.chrom], *np.array([[region.start], [region.end]]))
        return Region(chrom[0], int(start[0]), int(end[0])), int(strand[0])

    old = Assembly("old", {"chr1": 10000})
    variant = parse_nomenclature(before, old) if is_nomenclature(before) else parse_edit(before, old.parse)
    assert str(moved(variant, move)) == after


def test_what_is_not_a_chain_is_refused(file):
    with pytest.raises(InputError, match="as a chain file"):
        Chain.read(file("chr1\t1\t2\n"))
