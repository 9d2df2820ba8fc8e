"""A private PostgreSQL that is installed on first use and runs only while something needs it."""
