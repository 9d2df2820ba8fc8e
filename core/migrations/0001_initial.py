import django.db.models.deletion
import simple_history.models
from django.db import migrations, models
from pgvector.django import VectorExtension

from core.constraints import has_many_rows_in_a_dimension, is_referred_to, refers_to


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        VectorExtension(),
        migrations.CreateModel(
            name="Dimension",
            fields=[
                ("id", models.CharField(db_collation="C", max_length=200, primary_key=True, serialize=False)),
                ("name", models.CharField()),
                ("timezone", models.CharField(default="UTC")),
                ("policy", models.CharField(db_collation="C", default="CP-01", max_length=200)),
            ],
        ),
        migrations.CreateModel(
            name="HistoricalDimension",
            fields=[
                ("id", models.CharField(db_index=True, max_length=200)),
                ("name", models.CharField()),
                ("timezone", models.CharField(default="UTC")),
                ("policy", models.CharField(default="CP-01", max_length=200)),
                ("history_user_id", models.TextField(null=True)),
                ("history_id", models.BigAutoField(editable=False, primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField()),
                ("history_change_reason", models.TextField(null=True)),
                (
                    "history_type",
                    models.CharField(
                        choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1
                    ),
                ),
            ],
            options={
                "verbose_name": "historical dimension",
                "verbose_name_plural": "historical dimensions",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalSourceKind",
            fields=[
                ("id", models.CharField(db_index=True, max_length=200)),
                ("label", models.CharField(blank=True)),
                ("tier", models.PositiveSmallIntegerField()),
                ("level", models.PositiveSmallIntegerField()),
                ("history_user_id", models.TextField(null=True)),
                ("history_id", models.BigAutoField(editable=False, primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField()),
                ("history_change_reason", models.TextField(null=True)),
                (
                    "history_type",
                    models.CharField(
                        choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1
                    ),
                ),
            ],
            options={
                "verbose_name": "historical source kind",
                "verbose_name_plural": "historical source kinds",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="SourceKind",
            fields=[
                ("id", models.CharField(db_collation="C", max_length=200, primary_key=True, serialize=False)),
                ("label", models.CharField(blank=True)),
                ("tier", models.PositiveSmallIntegerField()),
                ("level", models.PositiveSmallIntegerField()),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("tier__gte", 1)), name="source_kind_tier_starts_at_one"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("level__lte", 5)), name="source_kind_level_ends_at_five"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("public_id", models.CharField(db_collation="C", max_length=200, verbose_name="id")),
                ("title", models.CharField(blank=True)),
                ("url", models.CharField(blank=True, verbose_name="URL")),
                ("author", models.CharField(blank=True, db_collation="C", max_length=200, null=True)),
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
                (
                    "kind",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="core.sourcekind",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("dimension", "public_id"), name="source_id_is_unique")
                ],
            },
        ),
        migrations.CreateModel(
            name="HistoricalSource",
            fields=[
                (
                    "id",
                    models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID"),
                ),
                ("public_id", models.CharField(max_length=200, verbose_name="id")),
                ("title", models.CharField(blank=True)),
                ("url", models.CharField(blank=True, verbose_name="URL")),
                ("author", models.CharField(blank=True, max_length=200, null=True)),
                ("history_user_id", models.TextField(null=True)),
                ("history_id", models.BigAutoField(editable=False, primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField()),
                ("history_change_reason", models.TextField(null=True)),
                (
                    "history_type",
                    models.CharField(
                        choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1
                    ),
                ),
                (
                    "dimension",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="core.dimension",
                    ),
                ),
                (
                    "kind",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="core.sourcekind",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical source",
                "verbose_name_plural": "historical sources",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
                "indexes": [models.Index(fields=["dimension"], name="source_versions")],
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        refers_to("core_source", "dimension_id", "core_dimension"),
        refers_to("core_source", "kind_id", "core_sourcekind"),
        is_referred_to("core_source"),
        has_many_rows_in_a_dimension("core_source", "core_historicalsource"),
    ]
