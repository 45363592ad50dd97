"""Runs deploy/Caddyfile on loopback, with a certificate from Caddy's own authority."""

import json
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress

from .server import ROOT, wait_until

CADDYFILE = ROOT / "deploy/Caddyfile"


def adapted(caddy, file, domain):
    """The configuration as JSON. Making it starts nothing and connects to nothing."""
    command = [caddy, "adapt", "--adapter", "caddyfile", "--config", file]
    return json.loads(subprocess.check_output(command, env={"SPIDER_DOMAIN": domain, "HOME": "/"}))


@contextmanager
def running(caddy, folder, server, http_port, https_port):
    """Yields a TLS context that trusts only this Caddy."""
    on_loopback = f"""admin off
        default_bind 127.0.0.1
        http_port {http_port}
        https_port {https_port}
        local_certs
        skip_install_trust
        ocsp_stapling off
        storage file_system {folder}"""
    text = CADDYFILE.read_text().replace("admin off", on_loopback)
    (folder / "Caddyfile").write_text(text.replace("backend:8000", f"127.0.0.1:{server.port}"))
    configuration = adapted(caddy, folder / "Caddyfile", "localhost")
    # Checked before it runs: with no other issuer, it cannot ask a public authority.
    policies = configuration["apps"]["tls"]["automation"]["policies"]
    assert [policy["issuers"] for policy in policies] == [[{"module": "internal"}]] * len(policies)
    (folder / "caddy.json").write_text(json.dumps(configuration))

    def trust_once_serving():
        with suppress(OSError), socket.create_connection(("127.0.0.1", https_port)) as plain:
            trust = ssl.create_default_context(cafile=folder / "pki/authorities/local/root.crt")
            with trust.wrap_socket(plain, server_hostname="localhost"):
                return trust

    command = [caddy, "run", "--config", folder / "caddy.json"]
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, env={"HOME": str(folder)}, stderr=log) as process,
    ):
        try:
            yield wait_until(trust_once_serving)
        finally:
            process.kill()
