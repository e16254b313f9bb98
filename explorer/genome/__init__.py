"""Regions, tracks, banded maps and edits: plain values with no I/O. Coordinates are zero-based, half-open."""
