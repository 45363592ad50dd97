"""Build the image, play a game in it, and find that game in a fresh container on the same volume.

`uv run python -m tools.check_image` uses Docker where an engine runs. Otherwise it uses Buildah,
which needs root. If micromamba is installed too, Buildah needs no image registry: the base image is
replaced by a minimal Debian of the same release with conda-forge's Python of the same version.
"""

import json
import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx

from spider_solitaire.client import Client

ROOT = Path(__file__).resolve().parent.parent
_CERTIFICATES = Path("/etc/ssl/certs/ca-certificates.crt")
# A zone shows that the image has the zone database.
_SETTINGS = {"SPIDER_TIME_ZONE": "Europe/Moscow", "SPIDER_SOLVER_WORKERS": "1"}
_PATIENCE_SECONDS = 300


def run(*command: object) -> str:
    """The command's output. If it fails, all that it printed is shown."""
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\nFailed: {' '.join(done.args)}")
    return done.stdout.strip()


def succeeds(*command: object) -> bool:
    return not subprocess.run([*map(str, command)], capture_output=True, check=False).returncode


def options(name: str, values: dict[str, str]) -> list[str]:
    return [f"--{name}={key}={value}" for key, value in values.items()]


class Docker:
    def __init__(self, cleanup: ExitStack) -> None:
        self._name = f"spider-check-{secrets.token_hex(4)}"  # of the image, volume and container
        run("docker", "build", "--tag", self._name, ROOT)
        cleanup.callback(succeeds, "docker", "image", "rm", self._name)
        cleanup.callback(succeeds, "docker", "volume", "rm", self._name)
        self.config = json.loads(run("docker", "image", "inspect", self._name))[0]["Config"]

    def start(self, port: int) -> list[object]:
        """The command that runs a new container in the foreground."""
        return [
            *("docker", "run", "--rm", "--init", "--cap-drop=ALL", f"--name={self._name}"),
            *(f"--publish=127.0.0.1:{port}:8000", f"--volume={self._name}:/data"),
            *(*options("env", _SETTINGS), self._name),
        ]

    def inside(self) -> list[object]:
        """What to put before a command to run it in the latest container."""
        return ["docker", "exec", self._name]


class Buildah:
    """Its containers share this machine's network, and their files go in a temporary folder."""

    def __init__(self, cleanup: ExitStack) -> None:
        self._folder = folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)  # the image's user must be able to reach its own files
        self._buildah = [
            *("buildah", "--storage-driver=vfs"),
            *(f"--root={folder / 'images'}", f"--runroot={folder / 'state'}"),
        ]
        pull = []
        if shutil.which("micromamba"):
            self._make_stand_in_base()
            pull = ["--pull-never"]
        # Only Docker's format keeps the health check.
        build = ["build", "--isolation=chroot", "--format=docker", *pull, "--tag=spider", ROOT]
        run(*self._buildah, *build)
        described = run(*self._buildah, "inspect", "--type=image", "spider")
        self.config = json.loads(described)["Docker"]["config"]
        self._inside: list[object] = []

    def start(self, port: int) -> list[object]:
        container = run(*self._buildah, "from", "--pull-never", "spider")
        if not (volume := self._folder / "volume").exists():
            # As Docker does, a new volume starts as a copy of the image's folder, with its owner.
            run("cp", "--archive", f"{run(*self._buildah, 'mount', container)}/data", volume)
        # Buildah would mount a volume of the container's own over ours.
        run(*self._buildah, "config", "--volume=/data-", container)
        settings = _SETTINGS | {"SPIDER_HOST": "127.0.0.1", "SPIDER_PORT": str(port)}
        self._inside = [
            *(*self._buildah, "run", "--isolation=chroot", f"--volume={volume}:/data"),
            *(*options("env", settings), container, "--"),
        ]
        return [*self._inside, *self.config["Entrypoint"], *self.config["Cmd"]]

    def inside(self) -> list[object]:
        return self._inside

    def _make_stand_in_base(self) -> None:
        dockerfile = (ROOT / "Dockerfile").read_text()
        [(base, version, debian)] = set(re.findall(r"FROM (python:(\S+)-slim-(\w+))", dockerfile))
        print(f"Making a stand-in for {base}", flush=True)
        container = run(*self._buildah, "from", "scratch")
        root = Path(run(*self._buildah, "mount", container))
        run("debootstrap", "--variant=minbase", debian, root)
        python = self._folder / "python"
        run(
            *("micromamba", "create", "--yes", "--always-copy", "--prefix", python),
            *("--relocate-prefix=/usr/local", "--override-channels", "--channel=conda-forge"),
            *(f"python={version}.*=*_cp{version.replace('.', '')}", "pip"),
        )
        shutil.rmtree(root / "usr/local")
        shutil.move(python, root / "usr/local")
        # The build reaches PyPI as this machine does, so it trusts what this machine trusts.
        (root / "etc/ssl/certs").mkdir(parents=True, exist_ok=True)
        shutil.copyfile(_CERTIFICATES, f"{root}{_CERTIFICATES}")
        variables = dict.fromkeys(("SSL_CERT_FILE", "PIP_CERT"), str(_CERTIFICATES))
        variables["PATH"] = "/usr/local/bin:/usr/local/sbin:/usr/sbin:/usr/bin:/sbin:/bin"
        run(*self._buildah, "config", *options("env", variables), container)
        run(*self._buildah, "commit", "--rm", "--format=docker", container, base)


def require(is_true: object, fault: str) -> None:
    if not is_true:
        sys.exit(f"The image is broken: {fault}.")


def wait_until(condition: Callable[[], object], fault: str) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        require(time.monotonic() < deadline, fault)
        time.sleep(0.5)


@contextmanager
def container(engine: Docker | Buildah) -> Iterator[str]:
    """Yields the address of a new container's server, once its own health check passes."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*map(str, engine.start(port))]
    with (
        tempfile.TemporaryFile("a+") as log,
        subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
        ) as server,
    ):

        def is_healthy() -> bool:
            require(server.poll() is None, "the server stopped by itself")
            return succeeds(*engine.inside(), *engine.config["Healthcheck"]["Test"][1:])

        try:
            wait_until(is_healthy, "its health check never passed")
            yield f"http://127.0.0.1:{port}"
        except BaseException:
            log.seek(0)
            print(log.read(), file=sys.stderr)
            raise
        finally:
            server.terminate()
            with suppress(subprocess.TimeoutExpired):
                server.wait(30)
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)


def check(engine: Docker | Buildah) -> None:
    require("SPIDER_HOST=0.0.0.0" in engine.config["Env"], "a published port would not reach it")
    require("/data" in engine.config["Volumes"], "/data is not a volume")
    with container(engine) as url, Client(url, name="Image check") as client:
        require(run(*engine.inside(), "id", "-u") != "0", "it runs as root")
        for page in ("/", "/ru/rules", "/privacy", "/docs"):
            require(httpx.get(url + page, trust_env=False).is_success, f"{page} does not open")
        game = client.create_game(suits=1, number=1)
        wait_until(
            lambda: client.request("GET", f"/games/{game.id}/hint")["source"] == "planner",
            "its solver never became ready",
        )
        for command in game.analysis().moves:
            game.send(command)
        require(game.state.status == "won", "the solver's line did not win the game")
        token = client.token
    with container(engine) as url, Client(url, token=token) as client:
        require(client.get_game(game.id).state == game.state, "a fresh container lost the game")
        wait_until(
            lambda: "-daily-" in run(*engine.inside(), "find", "/data", "-name", "*.sqlite3"),
            "it made no backup on the volume",
        )


def main() -> None:
    with ExitStack() as cleanup:
        kind = Docker if shutil.which("docker") and succeeds("docker", "info") else Buildah
        print(f"Building the image with {kind.__name__}", flush=True)
        check(kind(cleanup))
    print("The image works: a game won in it was found in a fresh container on the same volume.")


if __name__ == "__main__":
    main()
