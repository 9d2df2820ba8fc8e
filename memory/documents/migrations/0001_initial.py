import django.db.models.deletion
import simple_history.models
from django.db import migrations, models

import memory.documents.fields
from core.constraints import has_many_rows_in_a_dimension, is_referred_to, refers_to, refers_within_dimension


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("core", "0002_jobs_of_a_dimension"),
    ]

    operations = [
        migrations.CreateModel(
            name="Document",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("public_id", models.CharField(db_collation="C", max_length=200, verbose_name="id")),
                ("title", models.CharField(blank=True)),
                ("classification", models.CharField()),
                ("written", models.CharField(blank=True, null=True)),
                ("written_at", models.DateTimeField()),
                ("text", models.TextField(blank=True, null=True)),
                ("turns", models.JSONField(blank=True, null=True)),
                ("fingerprint", models.BigIntegerField(editable=False)),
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
                    "source",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="core.source",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="HistoricalDocument",
            fields=[
                (
                    "id",
                    models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID"),
                ),
                ("public_id", models.CharField(max_length=200, verbose_name="id")),
                ("title", models.CharField(blank=True)),
                ("classification", models.CharField()),
                ("written", models.CharField(blank=True, null=True)),
                ("written_at", models.DateTimeField()),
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
            ],
            options={
                "verbose_name": "historical document",
                "verbose_name_plural": "historical documents",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Passage",
            fields=[
                ("classification", models.CharField(db_collation="C")),
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("public_id", models.CharField(db_collation="C", max_length=200, verbose_name="id")),
                ("length", models.PositiveSmallIntegerField()),
                ("asks", models.BooleanField()),
                ("embedder", models.CharField(db_collation="C", db_default="")),
                ("sketch", memory.documents.fields.BitsField(null=True)),
                ("vector", memory.documents.fields.VectorField(null=True)),
                ("speaker", models.CharField(null=True)),
                ("text", models.TextField()),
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
                    "document",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="documents.document",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Posting",
            fields=[
                ("classification", models.CharField(db_collation="C")),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "dimension",
                        "term",
                        "document",
                        "part",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("term", models.CharField(db_collation="C")),
                ("part", models.SmallIntegerField()),
                ("entries", models.BinaryField()),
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
                    "document",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="documents.document",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("classification", models.CharField(db_collation="C")),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "dimension",
                        "classification",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("passages", models.BigIntegerField()),
                ("length", models.BigIntegerField()),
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
        migrations.AddIndex(
            model_name="document",
            index=models.Index(fields=["dimension", "written_at"], name="documents_by_date"),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(fields=["source"], name="documents_of_a_source"),
        ),
        migrations.AddConstraint(
            model_name="document",
            constraint=models.UniqueConstraint(
                fields=("dimension", "public_id"), name="document_id_is_unique"
            ),
        ),
        migrations.AddConstraint(
            model_name="document",
            constraint=models.CheckConstraint(
                condition=models.Q(("text__isnull", True), ("turns__isnull", True), _connector="XOR"),
                name="document_has_text_or_turns",
            ),
        ),
        migrations.AddIndex(
            model_name="historicaldocument",
            index=models.Index(fields=["dimension", "fingerprint"], name="document_versions"),
        ),
        migrations.AddIndex(
            model_name="passage",
            index=models.Index(
                fields=["dimension", "embedder", "id"],
                include=("classification", "sketch"),
                name="sketches_of_a_dimension",
            ),
        ),
        migrations.AddIndex(
            model_name="posting",
            index=models.Index(fields=["document"], name="postings_of_a_document"),
        ),
        migrations.AddIndex(
            model_name="passage", index=models.Index(fields=["document"], name="passages_of_a_document")
        ),
        refers_within_dimension("documents_document", "source_id", "core_source"),
        is_referred_to("documents_document"),
        refers_within_dimension("documents_passage", "document_id", "documents_document"),
        refers_within_dimension("documents_posting", "document_id", "documents_document"),
        refers_to("documents_tally", "dimension_id", "core_dimension"),
        has_many_rows_in_a_dimension(
            "documents_document", "documents_historicaldocument", "documents_passage", "documents_posting"
        ),
        # Search reads these by the thousand: vectors stay in their rows, and entries uncompressed in the index.
        migrations.RunSQL(
            [
                "ALTER TABLE documents_passage ALTER COLUMN vector SET STORAGE MAIN",
                "ALTER TABLE documents_posting ALTER COLUMN entries SET STORAGE PLAIN",
                "ALTER TABLE documents_posting DROP CONSTRAINT documents_posting_pkey, ADD PRIMARY KEY (dimension_id, term, document_id, part) INCLUDE (classification, entries)",
            ],
            migrations.RunSQL.noop,
        ),
    ]
