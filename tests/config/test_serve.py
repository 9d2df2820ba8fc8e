import signal
import socket
import sys

import pytest

from core.errors import Problem
from core.ports import reserve
from tests.processes import wait_until


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_command_works_beside_a_server_and_a_signal_stops_everything(install, stop):
    server = install.serve()
    assert install.count_users() == 0
    assert server.status("/healthz") == 200

    server.process.send_signal(stop)
    assert server.process.wait(timeout=20) == 0
    assert server.process.stderr.read() == ""
    assert not is_listening(server.port)
    assert not install.database_is_running()


def test_after_kill_9_the_next_server_takes_the_same_port_and_cleans_up(install):
    killed = install.serve()
    killed.process.kill()
    wait_until(lambda: not is_listening(killed.port))

    server = install.serve(f"--port={killed.port}")
    assert server.status("/healthz") == 200
    server.process.terminate()
    server.process.wait(timeout=20)
    assert not install.database_is_running()


def test_the_admin_is_served_from_a_folder_with_packages_named_like_ours(install):
    for name in ("config", "core"):
        (install.cwd / name).mkdir()
        (install.cwd / name / "__init__.py").write_text("raise SystemExit('the wrong package')")
    server = install.serve()
    assert server.status("/admin") == 200
    assert server.status("/static/admin/css/base.css") == 200


def test_a_second_server_does_not_share_the_port(install):
    server = install.serve()
    second = install.run("serve", f"--port={server.port}")
    assert second.returncode == 1
    assert second.stderr == f"Port {server.port} is in use on 127.0.0.1. Choose another with --port.\n"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere granian binds at once")
def test_a_port_is_taken_before_the_workers_listen():
    with reserve("127.0.0.1", 0) as address, pytest.raises(Problem), reserve("127.0.0.1", address.port):
        pass
