import django.contrib.postgres.fields
import django.contrib.postgres.fields.ranges
import django.db.models.deletion
import simple_history.models
from django.db import migrations, models

from core.constraints import refers_to

GATE = """
-- The gate. `granted` is null for `owner`. `main` is the classification of the thing itself, and the
-- others, null where there is none, are those of what it concerns. A public one among these asks for
-- nothing, so a grant with history on an attribute is enough for the past of `self`.
CREATE FUNCTION permits(
    granted text[], main text, second text DEFAULT NULL, third text DEFAULT NULL, fourth text DEFAULT NULL
) RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN granted IS NULL OR (
    main = ANY (granted)
    AND array_remove(array_remove(ARRAY[second, third, fourth], NULL), 'public') <@ granted
)
"""


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("core", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Requester",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("public_id", models.CharField(db_collation="C", max_length=200, verbose_name="id")),
                ("audience", models.CharField(db_collation="C", max_length=200)),
                ("write_tier", models.PositiveSmallIntegerField(blank=True, null=True)),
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
            },
        ),
        migrations.CreateModel(
            name="Key",
            fields=[
                ("id", models.CharField(db_collation="C", max_length=200, primary_key=True, serialize=False)),
                ("digest", models.BinaryField(unique=True)),
                ("created_at", models.DateTimeField()),
                ("revoked_at", models.DateTimeField(blank=True, null=True)),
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
                    "requester",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="disclosure.requester",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Grant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("public_id", models.CharField(db_collation="C", max_length=200, verbose_name="id")),
                ("audience", models.CharField(db_collation="C", max_length=200)),
                ("classification", models.CharField()),
                ("with_history", models.BooleanField(default=False, verbose_name="history")),
                ("valid_from", models.CharField(blank=True, null=True)),
                ("valid_to", models.CharField(blank=True, null=True)),
                ("validity", django.contrib.postgres.fields.ranges.DateTimeRangeField()),
                (
                    "purposes",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(), blank=True, default=list, size=None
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
                "abstract": False,
                "indexes": [models.Index(fields=["dimension", "audience"], name="grants_of_an_audience")],
                "constraints": [
                    models.UniqueConstraint(fields=("dimension", "public_id"), name="grant_id_is_unique")
                ],
            },
        ),
        migrations.CreateModel(
            name="HistoricalGrant",
            fields=[
                (
                    "id",
                    models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID"),
                ),
                ("public_id", models.CharField(max_length=200, verbose_name="id")),
                ("audience", models.CharField(max_length=200)),
                ("classification", models.CharField()),
                ("with_history", models.BooleanField(default=False, verbose_name="history")),
                ("valid_from", models.CharField(blank=True, null=True)),
                ("valid_to", models.CharField(blank=True, null=True)),
                (
                    "purposes",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(), blank=True, default=list, size=None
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
                "verbose_name": "historical grant",
                "verbose_name_plural": "historical grants",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
                "indexes": [models.Index(fields=["dimension"], name="grant_versions")],
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalRequester",
            fields=[
                (
                    "id",
                    models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID"),
                ),
                ("public_id", models.CharField(max_length=200, verbose_name="id")),
                ("audience", models.CharField(max_length=200)),
                ("write_tier", models.PositiveSmallIntegerField(blank=True, null=True)),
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
                "verbose_name": "historical requester",
                "verbose_name_plural": "historical requesters",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
                "indexes": [models.Index(fields=["dimension"], name="requester_versions")],
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.AddConstraint(
            model_name="requester",
            constraint=models.UniqueConstraint(
                fields=("dimension", "public_id"), name="requester_id_is_unique"
            ),
        ),
        migrations.AddIndex(
            model_name="key",
            index=models.Index(fields=["dimension", "requester"], name="keys_of_a_requester"),
        ),
        migrations.AddConstraint(
            model_name="key",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("dimension", None), ("requester", None)),
                    models.Q(("dimension__isnull", False), ("requester__isnull", False)),
                    _connector="OR",
                ),
                name="key_has_a_dimension_exactly_if_it_has_a_requester",
            ),
        ),
        refers_to("disclosure_requester", "dimension_id", "core_dimension"),
        refers_to("disclosure_grant", "dimension_id", "core_dimension"),
        migrations.RunSQL([(GATE, None)], "DROP FUNCTION permits"),
    ]
