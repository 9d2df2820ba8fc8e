"""Admin: requesters, grants and keys."""

from disclosure.admin import grants, keys, requesters

__all__ = ["grants", "keys", "requesters"]
