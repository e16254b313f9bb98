"""Guided tours: data files whose steps are a view and a text, with every number computed from that view."""
