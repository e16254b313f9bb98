"""Recipes, the models that they train, and prediction."""
