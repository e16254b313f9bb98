"""A sample's genes with their expression, and its assembly's cytobands."""

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.formats.expression import read_expression
from explorer.formats.genes import read_genes
from explorer.lazy import lazy
from explorer.samples.assemblies import packaged_cytobands
from explorer.samples.names import read_aliases, read_cytobands, with_todays_symbols
from explorer.samples.registry import SampleEntry
from explorer.samples.sources import SampleFiles

_NO_GENES = {"chrom": str, "start": int, "end": int, "strand": int, "name": str, "coding": bool, "expression": float}


class Annotation:
    def __init__(self, entry: SampleEntry, files: SampleFiles) -> None:
        self._entry, self._files = entry, files

    @property
    def files(self) -> list[str]:
        return [file for file in (self._file, self._alias_file) if file]

    @lazy
    def _file(self) -> str | None:
        default = [self._files.defaults.genes] if self._files.defaults.genes else []
        return self._entry.genes or next(
            iter(default if self._entry.expression else self._files.optional("genes", default)), None
        )

    @lazy
    def genes(self) -> pd.DataFrame:
        entry, files, annotation = self._entry, self._files, self._file
        if not annotation:
            if entry.expression:
                raise InputError(
                    f"Expression needs gene positions, and none are known for {self._files.assembly.name}. Add `genes`."
                )
            return pd.DataFrame(columns=list(_NO_GENES)).astype(_NO_GENES)

        # A user's own annotation keeps its names.
        aliases = self._alias_file if annotation == files.defaults.genes else None

        def annotated() -> pd.DataFrame:
            genes = files.intervals(annotation, read_genes).assign(expression=np.nan)
            return with_todays_symbols(genes, self.aliases()) if aliases else genes

        def build() -> pd.DataFrame:
            genes = files.derived("annotation", [annotation, aliases], annotated)
            if entry.expression:
                coding = genes[genes.coding]
                genes["expression"] = read_expression(files.path(entry.expression), coding, entry.expression_columns)
            return genes

        return files.derived("genes", [annotation, aliases, entry.expression], build, entry.expression_columns)

    @lazy
    def _alias_file(self) -> str | None:
        default = self._files.defaults.gene_aliases
        return next(iter(self._files.optional("gene symbols", [default] if default else [])), None)

    def aliases(self) -> pd.DataFrame:
        return read_aliases(self._files.path(self._alias_file) if self._alias_file else None)

    @lazy
    def typical_expression(self) -> float:
        """The median of the expressed genes, which depends neither on the unit nor on how many are silent."""
        values = self.genes.expression[self.genes.expression > 0]
        return float(values[values > values.quantile(0.95) / 100].median()) if len(values) else 1.0

    def cytobands(self) -> pd.DataFrame:
        file = self._files.defaults.cytobands
        return self._files.intervals(file, read_cytobands) if file else packaged_cytobands(self._files.assembly.name)
