"""The product's settings, with one more view."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.urls"
