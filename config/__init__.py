"""Settings, URLs and the entry point of the `whentrue` command."""
