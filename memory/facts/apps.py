from django.apps import AppConfig


class FactsConfig(AppConfig):
    name = "memory.facts"

    def ready(self) -> None:
        from memory.facts import upkeep

        upkeep.register()
