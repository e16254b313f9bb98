"""Features, recipes, training, and prediction from flat tree arrays."""
