from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("core", "0001_initial"), ("procrastinate", "0041_post_retry_failed_job")]

    operations = [
        migrations.RunSQL(
            "CREATE INDEX jobs_of_a_dimension ON procrastinate_jobs ((args ->> 'dimension'), task_name)",
            "DROP INDEX jobs_of_a_dimension",
        )
    ]
