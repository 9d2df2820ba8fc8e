from django.apps import AppConfig


class ExtractionConfig(AppConfig):
    name = "memory.extraction"
    admin_last = True

    def ready(self) -> None:
        from memory.extraction import protection

        protection.register()
