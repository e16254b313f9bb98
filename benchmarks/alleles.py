"""Does the allele that binds CTCF have the better motif? `make alleles`.

The pairs are heterozygous sites of GM12878 at which ChIP-seq reads favour one allele (Shi et al. 2016).
Nothing is tuned on them.
"""

import numpy as np

from benchmarks.tables import markdown
from explorer.genome.tracks import MOTIF_WIDTH
from explorer.samples.download import local_path
from explorer.samples.motifs import LEAST_MOTIF_BITS, motif_scores
from explorer.samples.registry import Source

_FOLDER = "zeyang-shen/maggie/1ce738f7f322890fc0bd17c22d2c7f3002262981/data/AlleleSpecificBinding"
_BOUND = "CTCF_binding_alleles.fa", "9ca69329a3098285593d08df8a508a82552c54bc0a7dd5df91a67ec4bb83d307"
_UNBOUND = "CTCF_nonbinding_alleles.fa", "a23574d3d47cb34cdb89b019a7e495952c36ba7259129edcc41f3e63cbc93b14"


def sequences(name: str, sha256: str) -> dict[str, str]:
    source = Source(path=f"{_FOLDER}/{name}", sha256=sha256, bytes=42_372, study="Shi 2016")
    entries = (entry.split() for entry in local_path(source).read_text().split(">")[1:])
    return {label: "".join(lines).upper() for label, *lines in entries}


def best_motif(sequence: str) -> float:
    return max(motif_scores(sequence, strand).max() for strand in (1, -1))


def over_the_change(bound: str, unbound: str) -> list[str]:
    """The bases of each allele that a motif can hold together with a changed one."""
    changed = [at for at, bases in enumerate(zip(bound, unbound, strict=True)) if len(set(bases)) > 1]
    return [one[max(changed[0] - MOTIF_WIDTH + 1, 0) : changed[-1] + MOTIF_WIDTH] for one in (bound, unbound)]


def tally(label: str, bits: np.ndarray) -> list[object]:
    gain = np.round(bits[:, 0] - bits[:, 1], 9)
    higher, tied, lower = (gain > 0).sum(), (gain == 0).sum(), (gain < 0).sum()
    return [label, len(gain), higher, tied, lower, f"{higher / len(gain):.1%}", f"{higher / (higher + lower):.1%}"]


def main() -> None:
    bound, unbound = sequences(*_BOUND), sequences(*_UNBOUND)
    pairs = [(bound[name], unbound[name]) for name in bound]
    anywhere = np.array([list(map(best_motif, pair)) for pair in pairs])
    covering = np.array([list(map(best_motif, over_the_change(*pair))) for pair in pairs])
    rows = [
        tally("All, by the best match in the 100 bp", anywhere),
        tally("All, by the best match over the changed base", covering),
        tally("Those where a motif covers the changed base", covering[covering.max(axis=1) >= LEAST_MOTIF_BITS]),
    ]
    print(markdown(["Pairs", "Count", "Bound higher", "Tied", "Lower", "Higher, of all", "Of those not tied"], rows, 0))


if __name__ == "__main__":
    main()
