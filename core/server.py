"""The HTTP server: granian, with worker processes that cannot outlive it."""

import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection, connections
from django.urls import get_resolver
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from core.local_models.warm_up import warm_up
from core.ports import Address
from core.worker_process import exit_with_parent, running_worker

# Per worker. Each thread keeps a database connection, and its prepared statements.
THREADS = 8
SECONDS_TO_FINISH_REQUESTS = 5


def serve(address: Address, *, workers: int, on_ready: Callable[[], None]) -> None:
    """Serve until SIGTERM or SIGINT. `on_ready` is called once connections are accepted."""
    # Workers are new interpreters, which read the settings from the environment again.
    os.environ.setdefault("WHENTRUE_ALLOWED_HOSTS", "*" if address.is_wildcard else address.url_host)
    os.environ["PYTHONSAFEPATH"] = "1"
    connections.close_all()
    server = Granian(
        str(settings.WSGI_APPLICATION),
        address=address.ip,
        port=address.port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=THREADS,
        blocking_threads_idle_timeout=600,
        respawn_failed_workers=True,
        respawn_interval=0,
        workers_kill_timeout=SECONDS_TO_FINISH_REQUESTS,
        log_level=LogLevels.error,
        # Without its own handlers, which write to standard output, granian logs through ours.
        log_dictconfig={"handlers": {}, "loggers": {}},
    )
    ignores_hangup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN

    @server.on_startup
    def starting() -> None:
        # granian would reload, and so outlive a closed terminal.
        signal.signal(signal.SIGHUP, signal.SIG_IGN if ignores_hangup else server.signal_handler_interrupt)
        threading.Thread(target=_announce, args=(address, on_ready), daemon=True).start()

    with running_worker(connection.settings_dict):
        # granian's own loader would prefer a `config` or `core` folder in the working directory to ours.
        server.serve(target_loader=partial(_load_application, connection.settings_dict), wrap_loader=False)


def _announce(address: Address, on_ready: Callable[[], None]) -> None:
    while True:
        try:
            socket.create_connection((address.reachable_host, address.port), timeout=1).close()
        except OSError:
            time.sleep(0.02)
        else:
            return on_ready()


def _load_application(database: dict[str, Any]) -> WSGIHandler:
    """Runs in each worker, before it listens."""
    exit_with_parent()
    settings.DATABASES["default"].update(database)
    application = get_internal_wsgi_application()
    get_resolver().url_patterns  # noqa: B018 (imports the views now, not in the first request)
    warm_up()
    return application
