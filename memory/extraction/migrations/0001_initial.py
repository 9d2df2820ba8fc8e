import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models

from core.constraints import goes_with


class Migration(migrations.Migration):
    initial = True

    dependencies = [("documents", "0001_initial"), ("facts", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Quote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fact", models.CharField(db_collation="C", max_length=200)),
                ("passage", models.CharField(db_collation="C", max_length=200)),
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
            options={
                "indexes": [models.Index(fields=["document"], name="quotes_of_a_document")],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("dimension", "fact", "document"), name="document_is_quoted_once_for_a_fact"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Reading",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "passages",
                    django.contrib.postgres.fields.ArrayField(base_field=models.IntegerField(), size=None),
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
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("document", "dimension"), name="document_has_one_reading")
                ],
            },
        ),
        goes_with("extraction_quote", "fact", "facts_fact", key="public_id"),
        goes_with("extraction_quote", "document_id", "documents_document"),
        goes_with("extraction_reading", "document_id", "documents_document"),
    ]
