import django.contrib.postgres.fields
import django.contrib.postgres.fields.ranges
import django.db.models.deletion
import simple_history.models
from django.db import migrations, models

import memory.facts.models
from core.constraints import has_many_rows_in_a_dimension, refers_within_dimension

# Each is one expression, which PostgreSQL inlines into the statements and indexes that use it.
FUNCTIONS = """
CREATE FUNCTION start_of(validity tstzrange)
RETURNS timestamptz LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN coalesce(lower(validity), '-infinity');

-- A fact that is never in force ends where it starts.
CREATE FUNCTION end_of(validity tstzrange, in_force tstzmultirange)
RETURNS timestamptz LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN coalesce(upper(in_force), CASE WHEN isempty(in_force) THEN start_of(validity) ELSE 'infinity' END);

-- Among statements with one start and one recorded_at: plain facts, then changes, then cancellations.
CREATE FUNCTION turn_of(is_change boolean, value text)
RETURNS integer LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN is_change::integer + (value IS NULL)::integer;

-- Whether the writer of a change could end a fact with this tier and these classifications.
CREATE FUNCTION has_authority(authority integer, clearance text[], tier integer, own text, of_value text)
RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN authority <= tier AND permits(clearance, 'public', own, of_value);

-- A fact's standing under one clause of a policy. Less is better.
CREATE FUNCTION clause_key(clause text, tier integer, recorded_at timestamptz, starts_at timestamptz)
RETURNS numeric LANGUAGE sql STABLE PARALLEL SAFE
RETURN CASE clause
    WHEN 'tier' THEN tier
    WHEN 'recency' THEN -extract(epoch FROM recorded_at)
    WHEN 'start' THEN -extract(epoch FROM starts_at)
END;
"""


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("disclosure", "0001_initial"),
        ("catalog", "0001_initial"),
        ("core", "0001_initial"),
    ]

    operations = [
        migrations.RunSQL(
            [(FUNCTIONS, None)], "DROP FUNCTION end_of, start_of, turn_of, has_authority, clause_key"
        ),
        migrations.CreateModel(
            name="Fact",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("public_id", models.CharField(db_collation="C", max_length=200, verbose_name="id")),
                ("value", models.TextField(blank=True, null=True)),
                ("value_key", models.BigIntegerField(editable=False)),
                ("classification", models.CharField(blank=True, null=True)),
                ("valid_from", models.CharField(blank=True, null=True)),
                ("valid_to", models.CharField(blank=True, null=True)),
                ("validity", django.contrib.postgres.fields.ranges.DateTimeRangeField(editable=False)),
                ("recorded_at", models.DateTimeField()),
                ("recorded_at_is_stated", models.BooleanField(default=False, editable=False)),
                ("is_change", models.BooleanField(default=False, verbose_name="change")),
                ("temporary", models.BooleanField(default=False)),
                ("replaces", models.TextField(blank=True, null=True)),
                ("replaces_key", models.BigIntegerField(editable=False, null=True)),
                ("authority", models.PositiveSmallIntegerField(editable=False)),
                (
                    "clearance",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), editable=False, null=True, size=None
                    ),
                ),
                ("retracted", models.BooleanField(default=False)),
                ("fingerprint", models.BigIntegerField(editable=False)),
                ("in_force", memory.facts.models.InForceField(editable=False)),
                ("ended_by", models.CharField(db_collation="C", editable=False, max_length=200, null=True)),
                (
                    "paused_by",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(db_collation="C"), editable=False, null=True, size=None
                    ),
                ),
                (
                    "attribute",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="catalog.attribute",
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
                (
                    "entity",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="catalog.entity",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="core.source",
                    ),
                ),
                (
                    "value_entity",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="catalog.entity",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [
                    models.Index(
                        models.F("dimension"),
                        models.F("entity"),
                        models.F("attribute"),
                        models.Func(
                            "validity", "in_force", function="end_of", output_field=models.DateTimeField()
                        ),
                        models.Func("validity", function="start_of", output_field=models.DateTimeField()),
                        name="facts_of_a_slot",
                    ),
                    models.Index(
                        models.F("dimension"),
                        models.F("entity"),
                        models.F("attribute"),
                        models.Func("validity", function="start_of", output_field=models.DateTimeField()),
                        condition=models.Q(("is_change", True)),
                        name="changes_of_a_slot",
                    ),
                    models.Index(
                        models.F("dimension"),
                        models.F("entity"),
                        models.F("attribute"),
                        condition=models.Q(("temporary", True)),
                        name="temporary_changes_of_a_slot",
                    ),
                    models.Index(
                        models.F("dimension"),
                        models.F("entity"),
                        models.F("attribute"),
                        condition=models.Q(("replaces__isnull", False), ("replaces_key__isnull", True)),
                        name="changes_that_name_a_fact",
                    ),
                    models.Index(
                        models.F("dimension"),
                        models.F("entity"),
                        models.F("attribute"),
                        condition=models.Q(
                            ("classification__isnull", False),
                            ("value_entity__isnull", False),
                            _connector="OR",
                        ),
                        name="facts_that_may_be_withheld",
                    ),
                    models.Index(fields=["source"], name="facts_of_a_source"),
                    models.Index(
                        condition=models.Q(("value_entity__isnull", False)),
                        fields=["value_entity"],
                        name="facts_naming_an_entity",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("dimension", "public_id"), name="fact_id_is_unique"),
                    models.CheckConstraint(
                        condition=models.Q(("validity__isempty", False)), name="fact_validity_is_not_empty"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("is_change", True),
                            models.Q(
                                ("replaces__isnull", True), ("temporary", False), ("value__isnull", False)
                            ),
                            _connector="OR",
                        ),
                        name="only_a_change_cancels_replaces_or_is_temporary",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("temporary", False), ("valid_to__isnull", False), _connector="OR"
                        ),
                        name="temporary_change_has_an_end",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="HistoricalFact",
            fields=[
                (
                    "id",
                    models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID"),
                ),
                ("public_id", models.CharField(max_length=200, verbose_name="id")),
                ("value", models.TextField(blank=True, null=True)),
                ("value_key", models.BigIntegerField(editable=False)),
                ("classification", models.CharField(blank=True, null=True)),
                ("valid_from", models.CharField(blank=True, null=True)),
                ("valid_to", models.CharField(blank=True, null=True)),
                ("validity", django.contrib.postgres.fields.ranges.DateTimeRangeField(editable=False)),
                ("recorded_at", models.DateTimeField()),
                ("recorded_at_is_stated", models.BooleanField(default=False, editable=False)),
                ("is_change", models.BooleanField(default=False, verbose_name="change")),
                ("temporary", models.BooleanField(default=False)),
                ("replaces", models.TextField(blank=True, null=True)),
                ("replaces_key", models.BigIntegerField(editable=False, null=True)),
                ("authority", models.PositiveSmallIntegerField(editable=False)),
                (
                    "clearance",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), editable=False, null=True, size=None
                    ),
                ),
                ("retracted", models.BooleanField(default=False)),
                ("fingerprint", models.BigIntegerField(editable=False)),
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
                    "attribute",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="catalog.attribute",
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
                    "entity",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="catalog.entity",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="core.source",
                    ),
                ),
                (
                    "value_entity",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_index=False,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="catalog.entity",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical fact",
                "verbose_name_plural": "historical facts",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
                "indexes": [
                    models.Index(
                        fields=["dimension", "entity", "attribute", "fingerprint"], name="fact_versions"
                    )
                ],
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        refers_within_dimension("facts_fact", "entity_id", "catalog_entity"),
        refers_within_dimension("facts_fact", "attribute_id", "catalog_attribute"),
        refers_within_dimension("facts_fact", "source_id", "core_source"),
        refers_within_dimension("facts_fact", "value_entity_id", "catalog_entity"),
        has_many_rows_in_a_dimension("facts_fact", "facts_historicalfact"),
    ]
