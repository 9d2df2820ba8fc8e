"""The store: its catalog, its facts, and the ways in and out."""
