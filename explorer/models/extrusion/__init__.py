"""The default recipe: a fitted simulation of loop extrusion, read by boosted trees."""
