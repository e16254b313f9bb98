"""Predict, explain and edit 3D genome folding."""

__version__ = "0.1.0"
