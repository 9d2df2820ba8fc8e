"""Small models that run in this process. Their libraries are imported when one is first loaded."""
