"""Migration operations for what Django cannot declare.

Foreign keys are checked at once, not at commit, so a long load does not queue a check for each row.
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


def has_many_rows_in_a_dimension(*tables: str) -> RunSQL:
    """Else, among many small dimensions, a large one is scanned where a row could be looked up."""
    alter = "ALTER TABLE {} ALTER COLUMN dimension_id "
    return RunSQL(
        [alter.format(table) + "SET (n_distinct = 10)" for table in tables],
        [alter.format(table) + "RESET (n_distinct)" for table in tables],
    )


def goes_with(table: str, column: str, target: str, key: str = "id") -> RunSQL:
    """Refers within the dimension, and is deleted with its target: no way of erasing can miss it."""
    return _constraint(
        table,
        f"goes_with_its_{column}",
        f"FOREIGN KEY ({column}, dimension_id) REFERENCES {target} ({key}, dimension_id) ON DELETE CASCADE",
    )
