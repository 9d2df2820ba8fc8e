"""Dimensions, sources and what every other app stands on."""
