"""Spares a load the foreign key checks that cannot fail."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection


@contextmanager
def references_trusted() -> Iterator[None]:
    """For a writer that holds its dimension's lock alone and inserts only keys that it read under it.

    The checks are a third of the server's work. Only a superuser may skip them, as the embedded
    database's user is; anyone else gets the same result later. Other triggers are skipped with them.
    """
    if connection.connection.info.parameter_status("is_superuser") != "on":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")
        # A failure rolls the transaction back, and the setting with it.
        yield
        cursor.execute("SET LOCAL session_replication_role = DEFAULT")
