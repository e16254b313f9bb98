"""Scores, explanations and calls on measured and predicted maps."""
