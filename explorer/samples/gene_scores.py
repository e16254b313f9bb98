"""What is known of each gene and of common variants, where the registry has it for the assembly."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd

from explorer.errors import AbsentError, unknown
from explorer.formats.r_objects import read_r_named_rows
from explorer.memory_cache import cached
from explorer.samples.sample import Sample

COMMON_FREQUENCY = 0.01


@cached
def gene_scores(sample: Sample) -> pd.DataFrame:
    """By gene: `haploinsufficiency`, `triplosensitivity` and `organ`. A column that cannot be had is left out."""
    defaults, organ, columns = sample.files.defaults, sample.entry.organ, {}
    wanted = {"haploinsufficiency": defaults.haploinsufficiency, "triplosensitivity": defaults.triplosensitivity}
    for name, file in (wanted | {"organ": organ and defaults.gene_phenotypes}).items():
        if file and not sample.simulated:
            with suppress(AbsentError):
                table = _by_gene(sample, file)
                if name == "organ" and organ not in table:
                    raise unknown("organ system", str(organ), table)
                columns[name] = table[organ].fillna(0) if name == "organ" else table.iloc[:, 0]
    return pd.DataFrame(columns)


def _by_gene(sample: Sample, file: str) -> pd.DataFrame:
    """A table by symbol, on the sample's genes. Either may use older symbols. Pax3 takes the row of PAX3."""

    def read() -> pd.DataFrame:
        table = read_r_named_rows(sample.files.path(file))
        return table.rename(index=str, columns=str).astype(float).rename_axis("symbol").reset_index()

    table = sample.files.derived("gene-scores", [file], read).set_index("symbol")
    approved = sample.annotation.aliases().drop_duplicates("alias", keep=False).set_index("alias").approved
    names = pd.Index(sample.genes.name.unique())

    def matched(key: Callable[[pd.Index], pd.Index]) -> pd.DataFrame:
        return table.groupby(key(table.index)).first().reindex(key(names)).set_axis(names)

    return matched(lambda symbols: symbols.str.lower()).fillna(
        matched(lambda symbols: symbols.str.lower().map(approved))
    )


@cached
def common_variants(sample: Sample) -> pd.DataFrame | None:
    """The structural variants that at least 1% of some population's chromosomes carry."""

    def read(path: Path) -> pd.DataFrame:
        names = ["chrom", "start", "end", "kind", "frequency", "highest"]
        rows = pd.read_csv(path, sep="\t", header=0, names=names, dtype={"chrom": str}, na_values=".")
        rows = rows.assign(kind=rows.kind.str.lower(), frequency=np.fmax(rows.frequency, rows.highest))
        return rows[rows.frequency >= COMMON_FREQUENCY].drop(columns="highest")

    if (file := sample.files.defaults.population_variants) and not sample.simulated:
        with suppress(AbsentError):
            return sample.files.derived("common-variants", [file], lambda: sample.files.intervals(file, read))
    return None
