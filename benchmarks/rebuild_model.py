"""Rebuild the shipped model from the registry's data: `make model`."""

from explorer.data.catalog import Catalog
from explorer.data.files import atomic
from explorer.model.shipped import TRAINING, rebuild

if __name__ == "__main__":
    catalog = Catalog()
    for path, model in rebuild({name: catalog.sample(name) for name in TRAINING}):
        with atomic(path) as scratch:
            model.save(scratch)
        print(f"Wrote {path.name}: {len(model.card.features)} features")
