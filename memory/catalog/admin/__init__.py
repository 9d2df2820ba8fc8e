"""Admin: dimensions and what they describe, and the kinds and policies that they share."""

from memory.catalog.admin import attributes, dimensions, entities, shared, sources

__all__ = ["attributes", "dimensions", "entities", "shared", "sources"]
