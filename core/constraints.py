"""Migration operations for the foreign keys that Django cannot declare.

They are checked at once, not at commit, so a long load does not queue a check for each row.
"""

from django.db.migrations import RunSQL


def _constraint(table: str, name: str, definition: str) -> RunSQL:
    return RunSQL(
        f"ALTER TABLE {table} ADD CONSTRAINT {table}_{name} {definition}",
        f"ALTER TABLE {table} DROP CONSTRAINT {table}_{name}",
    )


def refers_to(table: str, column: str, target: str) -> RunSQL:
    """To a table that all dimensions share, or to the dimension itself."""
    return _constraint(table, f"{column}_exists", f"FOREIGN KEY ({column}) REFERENCES {target} (id)")


def is_referred_to(table: str) -> RunSQL:
    return _constraint(table, "is_in_one_dimension", "UNIQUE (id, dimension_id)")


def refers_within_dimension(table: str, column: str, target: str) -> RunSQL:
    return _constraint(
        table,
        f"{column}_is_in_its_dimension",
        f"FOREIGN KEY ({column}, dimension_id) REFERENCES {target} (id, dimension_id)",
    )
