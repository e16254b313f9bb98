"""Read stretches of a genome's sequence."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from explorer.errors import InputError
from explorer.formats.chromosomes import check_lengths
from explorer.genome.region import Assembly, Region


@contextmanager
def _opened(path: Path, index: Path) -> Iterator[Any]:
    import pyfaidx

    try:
        with pyfaidx.Fasta(str(path), indexname=str(index), rebuild=False, as_raw=True) as genome:
            yield genome
    except InputError:
        raise
    except (
        OSError,
        ValueError,
        ImportError,
        pyfaidx.FastaIndexingError,
        pyfaidx.UnsupportedCompressionFormat,
    ) as error:
        raise InputError(f"Cannot read {path} as an uncompressed FASTA file: {error}") from None


def write_index(path: Path, index: Path) -> None:
    with _opened(path, index):
        pass


class Fasta:
    def __init__(self, path: Path, index: Path, assembly: Assembly) -> None:
        self.path, self._index = path, index
        with _opened(path, index) as genome:
            self.chroms = check_lengths({record.name: len(record) for record in genome}, assembly, path)

    def read(self, *regions: Region) -> Iterator[str]:
        """In capitals. Only for its `chroms`."""
        with _opened(self.path, self._index) as genome:
            yield from (genome[self.chroms[one.chrom]][one.start : one.end].upper() for one in regions)
