"""The job worker that `serve` keeps beside it. In a process of its own, it cannot hold up a request."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import wait
from typing import Any

import django
from django.conf import settings

_SECONDS_TO_FINISH_A_JOB = 3
_SECONDS_BEFORE_A_RESTART = 2


@contextmanager
def running_worker(database: dict[str, Any]) -> Iterator[None]:
    stop, ask_to_stop = multiprocessing.Pipe(duplex=False)

    def supervise() -> None:
        while True:
            process = multiprocessing.get_context("spawn").Process(target=_work, args=(database,))
            process.start()
            wait([stop, process.sentinel])
            process.terminate()
            process.join(_SECONDS_TO_FINISH_A_JOB)
            # It may be downloading. The next worker takes over its job.
            process.kill()
            process.join()
            if stop.poll(_SECONDS_BEFORE_A_RESTART):
                return

    supervisor = threading.Thread(target=supervise)
    supervisor.start()
    try:
        yield
    finally:
        ask_to_stop.send(None)
        supervisor.join()


def exit_with_parent() -> None:
    """After `kill -9` of the main process, a child would keep its port or its connections for ever."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _work(database: dict[str, Any]) -> None:
    # The terminal's signals are for the server, which passes on the one that it means.
    os.setpgrp()
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)
    exit_with_parent()
    os.nice(10)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    django.setup()
    settings.DATABASES["default"].update(database)
    from core.worker import work  # needs the apps

    work(until_done=False)
