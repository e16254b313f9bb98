"""Accuracy and speed, measured beside the alternatives. Not part of the package."""
