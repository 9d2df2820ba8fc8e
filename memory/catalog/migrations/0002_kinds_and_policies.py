from typing import Any

from django.db import migrations
from django.utils import timezone

KINDS = [
    {"id": "document_scan", "label": "scanned document", "tier": 1, "level": 0},
    {"id": "device_sync", "label": "device or service sync", "tier": 2, "level": 1},
    {"id": "email", "label": "email", "tier": 3, "level": 2},
    {"id": "own_note", "label": "own note", "tier": 4, "level": 3},
    {"id": "assistant", "label": "assistant", "tier": 5, "level": 4},
]
POLICIES = [
    {"id": "CP-01", "clauses": ["tier", "recency", "start"]},
    {"id": "latest-start", "clauses": ["tier", "start", "recency"]},
    {"id": "naive-recency", "clauses": ["recency", "start"]},
]


def add_rows(apps: Any, schema_editor: Any) -> None:
    for app, model, rows in (("core", "SourceKind", KINDS), ("catalog", "ConflictPolicy", POLICIES)):
        for row in rows:
            apps.get_model(app, model).objects.create(**row)
            versions = apps.get_model(app, f"Historical{model}").objects
            versions.create(**row, history_date=timezone.now(), history_type="+")


class Migration(migrations.Migration):
    dependencies = [("catalog", "0001_initial")]

    operations = [migrations.RunPython(add_rows, migrations.RunPython.noop)]
