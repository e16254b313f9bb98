"""Predict, explain and edit 3D genome folding."""

import os
import sysconfig

import lazy_loader

__version__ = "0.1.0"

# The public names are in __init__.pyi. Each is imported on first use, so that `--help` does not wait for NumPy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

# numba keeps compiled code beside its source, ours or Datashader's, or else at home. A container may allow neither.
if (_cache := os.environ.get("CONTACT_EXPLORER_CACHE")) and not all(
    os.access(folder, os.W_OK) for folder in (*__path__, sysconfig.get_path("purelib"))
):
    os.environ.setdefault("NUMBA_CACHE_DIR", f"{_cache}/compiled")
