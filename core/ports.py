"""Makes sure that a port is ours alone. granian sets SO_REUSEPORT, so it would share one in silence."""

import errno
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from core.errors import Problem

LOOPBACK_OF_WILDCARD = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@dataclass(frozen=True)
class Address:
    host: str
    ip: str
    port: int

    @property
    def is_wildcard(self) -> bool:
        return self.ip in LOOPBACK_OF_WILDCARD

    @property
    def reachable_host(self) -> str:
        return LOOPBACK_OF_WILDCARD.get(self.ip, self.host)

    @property
    def url_host(self) -> str:
        return f"[{self.reachable_host}]" if ":" in self.reachable_host else self.reachable_host

    @property
    def url(self) -> str:
        return f"http://{self.url_host}:{self.port}"


@contextmanager
def reserve(host: str, port: int) -> Iterator[Address]:
    """Yield the address to listen on. Port 0 means any free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.socket(family) as probe:
            # Lets a restart pass the closed connections of the run before.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
            address = Address(host, *probe.getsockname()[:2])
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Problem(f"Port {port} is in use on {host}. Choose another with --port.") from error
        raise Problem(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    with socket.socket(family) as claim:
        # On Linux only the workers bind, a second later. Meanwhile this makes another server's probe fail.
        if sys.platform == "linux":
            claim.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
            with suppress(OSError):
                claim.bind((address.ip, address.port))
        yield address
