import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.db.models.deletion
from django.db import migrations, models

import memory.documents.fields
from core.constraints import has_many_rows_in_a_dimension, refers_to


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("facts", "0001_initial"),
        ("core", "0002_jobs_of_a_dimension"),
    ]

    operations = [
        migrations.CreateModel(
            name="Backlog",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_id", models.BigIntegerField()),
                ("last_id", models.BigIntegerField()),
                (
                    "dimension",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="core.dimension",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["dimension", "id"], name="backlog_of_a_dimension")],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fact", models.CharField(db_collation="C", max_length=200)),
                (
                    "stems",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(db_collation="C"), size=None
                    ),
                ),
                ("embedder", models.CharField(db_collation="C")),
                ("vector", memory.documents.fields.VectorField(null=True)),
                (
                    "dimension",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="core.dimension",
                    ),
                ),
            ],
            options={
                "indexes": [
                    django.contrib.postgres.indexes.GinIndex(
                        fastupdate=False, fields=["dimension", "stems"], name="entries_by_stem"
                    ),
                    models.Index(fields=["dimension", "embedder"], name="entries_by_embedder"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("dimension", "fact"), name="fact_has_one_entry")
                ],
            },
        ),
        refers_to("recall_backlog", "dimension_id", "core_dimension"),
        migrations.RunSQL(
            "ALTER TABLE recall_entry ADD CONSTRAINT entry_goes_with_its_fact FOREIGN KEY (dimension_id, fact) "
            "REFERENCES facts_fact (dimension_id, public_id) ON DELETE CASCADE",
            "ALTER TABLE recall_entry DROP CONSTRAINT entry_goes_with_its_fact",
        ),
        has_many_rows_in_a_dimension("recall_entry"),
        migrations.RunSQL(
            "INSERT INTO recall_backlog (dimension_id, first_id, last_id) SELECT dimension_id, min(id), max(id) FROM facts_fact GROUP BY dimension_id",
            migrations.RunSQL.noop,
        ),
    ]
