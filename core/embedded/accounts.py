"""PostgreSQL refuses to run as root, so root runs it under an unprivileged account."""

import os
import pwd
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

SYSTEM_USER = "whentrue-db"


def hand_over(folder: Path) -> None:
    """Give a folder of root's, whether new or copied, to the account that will run PostgreSQL."""
    if folder.stat().st_uid == 0 == os.geteuid():
        account = _system_account()
        # The folder itself goes last: its owner is the sign that the work is done.
        for path in [*folder.rglob("*"), folder]:
            os.lchown(path, account.pw_uid, account.pw_gid)


def _system_account() -> pwd.struct_passwd:
    with suppress(KeyError):
        return pwd.getpwnam(SYSTEM_USER)
    if useradd := shutil.which("useradd", path="/usr/sbin:/sbin:/usr/bin"):
        options = ["--system", "--user-group", "--home-dir=/nonexistent", "--shell=/usr/sbin/nologin"]
        subprocess.run([useradd, *options, SYSTEM_USER], capture_output=True, check=False)
    with suppress(KeyError):
        return pwd.getpwnam(SYSTEM_USER)
    # Other services may run as `nobody` too, so it is only for systems that cannot add a user.
    return pwd.getpwnam("nobody")
