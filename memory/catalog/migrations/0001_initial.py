import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.db.models.deletion
import simple_history.models
from django.contrib.postgres.operations import BtreeGinExtension
from django.db import migrations, models

from core.constraints import has_many_rows_in_a_dimension, is_referred_to, refers_to


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("core", "0001_initial"),
    ]

    operations = [
        BtreeGinExtension(),
        migrations.CreateModel(
            name="HistoricalConflictPolicy",
            fields=[
                ("id", models.CharField(db_index=True, max_length=200)),
                (
                    "clauses",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(
                            choices=[
                                ("tier", "the lower tier wins"),
                                ("recency", "the later recorded wins"),
                                ("start", "the later start wins"),
                            ]
                        ),
                        size=None,
                    ),
                ),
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
                "verbose_name": "historical conflict policy",
                "verbose_name_plural": "historical conflict policies",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="ConflictPolicy",
            fields=[
                ("id", models.CharField(db_collation="C", max_length=200, primary_key=True, serialize=False)),
                (
                    "clauses",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(
                            choices=[
                                ("tier", "the lower tier wins"),
                                ("recency", "the later recorded wins"),
                                ("start", "the later start wins"),
                            ]
                        ),
                        size=None,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "conflict policies",
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("clauses__contained_by", ["tier", "recency", "start"]),
                            ("clauses__len__range", (1, 3)),
                        ),
                        name="policy_has_one_to_three_known_clauses",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Attribute",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("public_id", models.CharField(db_collation="C", max_length=200, verbose_name="id")),
                ("label", models.CharField(blank=True)),
                ("cardinality", models.CharField(choices=[("one", "one"), ("many", "many")])),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("text", "text"),
                            ("number", "number"),
                            ("date", "date"),
                            ("boolean", "boolean"),
                            ("entity", "entity"),
                        ],
                        default="text",
                    ),
                ),
                ("classification", models.CharField(default="private")),
                (
                    "synonyms",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(), blank=True, default=list, size=None
                    ),
                ),
                ("timeless", models.BooleanField(default=False)),
                ("expires", models.BooleanField(default=False)),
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
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("dimension", "public_id"), name="attribute_id_is_unique")
                ],
            },
        ),
        migrations.CreateModel(
            name="Entity",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("public_id", models.CharField(db_collation="C", max_length=200, verbose_name="id")),
                ("name", models.CharField()),
                ("kind", models.CharField(blank=True)),
                (
                    "aliases",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(), blank=True, default=list, size=None
                    ),
                ),
                ("classification", models.CharField(default="private")),
                (
                    "names",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(db_collation="C"), editable=False, size=None
                    ),
                ),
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
                "verbose_name_plural": "entities",
                "abstract": False,
                "indexes": [
                    django.contrib.postgres.indexes.GinIndex(
                        fastupdate=False, fields=["dimension", "names"], name="entities_by_name"
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("dimension", "public_id"), name="entity_id_is_unique")
                ],
            },
        ),
        migrations.CreateModel(
            name="HistoricalAttribute",
            fields=[
                (
                    "id",
                    models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID"),
                ),
                ("public_id", models.CharField(max_length=200, verbose_name="id")),
                ("label", models.CharField(blank=True)),
                ("cardinality", models.CharField(choices=[("one", "one"), ("many", "many")])),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("text", "text"),
                            ("number", "number"),
                            ("date", "date"),
                            ("boolean", "boolean"),
                            ("entity", "entity"),
                        ],
                        default="text",
                    ),
                ),
                ("classification", models.CharField(default="private")),
                (
                    "synonyms",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(), blank=True, default=list, size=None
                    ),
                ),
                ("timeless", models.BooleanField(default=False)),
                ("expires", models.BooleanField(default=False)),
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
            ],
            options={
                "verbose_name": "historical attribute",
                "verbose_name_plural": "historical attributes",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
                "indexes": [models.Index(fields=["dimension"], name="attribute_versions")],
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalEntity",
            fields=[
                (
                    "id",
                    models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID"),
                ),
                ("public_id", models.CharField(max_length=200, verbose_name="id")),
                ("name", models.CharField()),
                ("kind", models.CharField(blank=True)),
                (
                    "aliases",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(), blank=True, default=list, size=None
                    ),
                ),
                ("classification", models.CharField(default="private")),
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
            ],
            options={
                "verbose_name": "historical entity",
                "verbose_name_plural": "historical entities",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
                "indexes": [models.Index(fields=["dimension"], name="entity_versions")],
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        refers_to("core_dimension", "policy", "catalog_conflictpolicy"),
        refers_to("catalog_entity", "dimension_id", "core_dimension"),
        refers_to("catalog_attribute", "dimension_id", "core_dimension"),
        is_referred_to("catalog_entity"),
        is_referred_to("catalog_attribute"),
        has_many_rows_in_a_dimension("catalog_entity", "catalog_attribute"),
    ]
