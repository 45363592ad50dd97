"""The real nginx, on a loopback port."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from .programs import missing
from .server import wait_until

_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def _is_listening(port):
    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
        return True


@contextmanager
def nginx(configuration, port):
    """Yields the path of its log."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin") or missing("nginx")
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)  # under root, its workers are another user
        paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in _TEMPORARY)
        (folder / "nginx.conf").write_text(configuration.replace("\nhttp {", "\nhttp {" + paths))
        options = ["-c", folder / "nginx.conf", "-g", f"daemon off; pid {folder}/pid;"]
        log = running.enter_context((folder / "log").open("a"))
        process = running.enter_context(subprocess.Popen([program, *options], stderr=log))
        running.callback(process.terminate)
        wait_until(lambda: _is_listening(port))
        yield folder / "log"
