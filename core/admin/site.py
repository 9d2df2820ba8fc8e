"""The site's name, and the order of its index."""

from typing import Any

from django.apps import apps
from django.contrib.admin import AdminSite
from django.http import HttpRequest


class Site(AdminSite):
    site_header = site_title = "Whentrue"
    index_title = "Administration"
    site_url = None
    index_template = "admin/whentrue/index.html"

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        # Apps are installed after those that they stand on, and the daily work is at the top.
        installed = [app.label for app in apps.get_app_configs()]
        last = {"auth", *(app.label for app in apps.get_app_configs() if getattr(app, "admin_last", False))}
        return sorted(
            super().get_app_list(request, app_label),
            key=lambda app: (app["app_label"] in last, -installed.index(app["app_label"])),
        )
