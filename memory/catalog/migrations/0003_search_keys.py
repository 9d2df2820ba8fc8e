from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import migrations, models

from memory.catalog.names import search_keys


def fill(apps: Any, schema_editor: Any) -> None:
    entities = apps.get_model("catalog", "Entity").objects
    for row in entities.iterator():
        keys = search_keys([row.name, *row.aliases], row.kind)
        entities.filter(id=row.id, dimension_id=row.dimension_id).update(search_keys=keys)


class Migration(migrations.Migration):
    dependencies = [("catalog", "0002_kinds_and_policies")]

    operations = [
        migrations.AddField(
            model_name="entity",
            name="search_keys",
            field=ArrayField(models.TextField(db_collation="C"), default=list, editable=False),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
        migrations.AddIndex(
            model_name="entity",
            index=GinIndex(
                fastupdate=False, fields=["dimension", "search_keys"], name="entities_by_search_key"
            ),
        ),
    ]
