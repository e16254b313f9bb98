"""Fit the distance curve of each public map within reach: python -m benchmarks.rebuild_curves."""

import json
from dataclasses import astuple, replace

import numpy as np

from explorer.genome.curve import DistanceCurve
from explorer.samples.catalog import Catalog
from explorer.samples.curves import CURVES
from explorer.samples.sample import Sample


def curves_of(sample: Sample) -> dict[str, DistanceCurve]:
    """For each chromosome, the curve of its first whole map that can be had, by that file's checksum."""
    curves = {}
    for chrom, files in sample.entry.maps.items():
        for file in files:
            source = sample.files.source(file)
            if source.checksum and not source.region and sample.files.within_reach(file):
                curves[source.checksum] = sample.files.contact_map(file, chrom).curve(chrom)
                break
    finest = min(curves.values(), key=lambda curve: curve.bin_size, default=None)
    return {key: one if one.bin_size == finest.bin_size else refined(one, finest) for key, one in curves.items()}


def refined(coarse: DistanceCurve, fine: DistanceCurve) -> DistanceCurve:
    """Within three coarse bins, the curve takes the shape of another chromosome's finer one."""
    join, size = 3 * coarse.bin_size, fine.bin_size
    near, far = [at for at in fine.distances if at < join], [at for at in coarse.distances if at >= join]
    depth = coarse.at(np.array(join), size) / fine.at(np.array(join), size)
    contacts = np.r_[depth * fine.at(np.array(near), size), coarse.at(np.array(far), size)]
    return replace(coarse, bin_size=size, distances=(*near, *far), contacts=tuple(contacts))


def as_json(curve: DistanceCurve) -> str:
    fields = {
        "bin_size": curve.bin_size,
        "distances": [round(distance) for distance in curve.distances],
        "contacts": [float(f"{contact:.5g}") for contact in curve.contacts],
        "covered": list(map(astuple, curve.covered)),
    }
    return json.dumps(fields, separators=(",", ":"))


if __name__ == "__main__":
    catalog = Catalog()
    found = {key: curve for name in catalog.real_names for key, curve in curves_of(catalog.sample(name)).items()}
    CURVES.write_text("{\n" + ",\n".join(f'"{key}":{as_json(curve)}' for key, curve in found.items()) + "\n}\n")
