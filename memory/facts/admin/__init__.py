"""Admin: facts and changes."""

from memory.facts.admin import pages

__all__ = ["pages"]
