from django.apps import AppConfig


class RecallConfig(AppConfig):
    name = "memory.recall"

    def ready(self) -> None:
        from memory.recall import indexing

        indexing.register()
