"""Texts and conversations, kept as passages that can be searched."""
