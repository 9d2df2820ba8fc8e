#!/usr/bin/env python
"""The `whentrue` command, for a checkout."""

from config.cli import main

if __name__ == "__main__":
    main()
