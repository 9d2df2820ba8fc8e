from django.apps import AppConfig


class DocumentsConfig(AppConfig):
    name = "memory.documents"

    def ready(self) -> None:
        from memory.documents import upkeep

        upkeep.register()
