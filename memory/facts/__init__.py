"""Facts and changes: writing them, and resolving what is true when."""
