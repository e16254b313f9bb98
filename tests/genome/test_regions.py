import pytest

from explorer.errors import InputError
from explorer.genome.region import Assembly, Region, parse_length

GENOME = Assembly("toy", {"chr1": 10_000_000, "chrM": 16_000})


@pytest.mark.parametrize(
    "text",
    [
        *("chr1:1,000,000-2,000,000", "1:1Mb-2Mb", "chr1:1-2Mb", "chr1 1000000 2000000", "chr1\t1000000\t2000000"),
        *("chr1:1,000,000–2,000,000", " CHR1 : 1 Mb - 2 mb ", "chr1:1000kb-2M", "chr1:1000000-2Mb", "chr1:1e6..2e6"),
    ],
)
def test_every_spelling_means_the_same_region(text):
    assert GENOME.parse(text) == Region("chr1", 1_000_000, 2_000_000)


def test_decimals_are_exact():
    assert parse_length("4.1Mb") == 4_100_000
    assert GENOME.parse("chr1:4.1-8.2Mb") == Region("chr1", 4_100_000, 8_200_000)


def test_a_region_partly_off_the_chromosome_is_clamped():
    assert GENOME.parse("chr1:9-12Mb") == Region("chr1", 9_000_000, 10_000_000)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("chr1:11-12Mb", "10,000,000 bp long"),
        ("chr1:3-2Mb", "does not end after"),
        ("chr2:1-2Mb", "Did you mean"),
        ("chr1:a-b", "Cannot read"),
        ("chr1:1.5-2.5", "whole number"),
    ],
)
def test_a_bad_region_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        GENOME.parse(text)


def test_genes_are_found_in_any_case_or_suggested(simulated):
    sample = simulated.sample
    assert sample.locate("PAX3") == sample.locate("pax3") == Region("chr1", 78_101_267, 78_197_134)
    assert sample.point("Pax3").start == 78_197_133
    with pytest.raises(InputError, match="Did you mean Pax3"):
        sample.locate("Pax33")
