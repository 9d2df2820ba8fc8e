"""Files in and out: tables of facts, and the archive."""
