"""The admin's plumbing: pages that call the write functions, and never save a model themselves."""
