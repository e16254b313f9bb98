"""Predict, explain and edit 3D genome folding."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Imported on first use, so that `contact-explorer --help` does not wait for NumPy and numba.
_HOMES = {
    "Band": "genome.band",
    "InputError": "errors",
    "Model": "model.model",
    "Region": "genome.region",
    "Study": "study",
    "View": "scene.view",
    "Workspace": "workspace",
    "call": "evaluation",
    "compare_samples": "evaluation",
    "compare_splits": "evaluation",
    "ectopic_agreement": "evaluation",
    "evaluate": "evaluation",
    "read_pairs": "data.intervals",
    "save_figure": "scene.figure",
    "score_table": "evaluation",
    "screen": "jobs.screen",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'explorer' has no attribute '{name}'")
    return getattr(import_module(f"explorer.{_HOMES[name]}"), name)
