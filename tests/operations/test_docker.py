"""The files that deploy a server. tools/check_image.py builds and runs the image itself."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from spider_solitaire.settings import Settings
from tests.support.programs import missing
from tests.support.server import ROOT, environment

PROFILES = ["--profile", "cluster", "--profile", "https"]


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    return done.stdout if done.returncode == 0 else pytest.fail(done.stderr)


@pytest.fixture
def compose(tmp_path):
    """The command, for a copy of the compose file in the test's folder."""
    shutil.copytree(ROOT / "deploy", tmp_path / "deploy")
    file = shutil.copy(ROOT / "docker-compose.yml", tmp_path)
    for command in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(command[0]):
            asked = subprocess.run([*command, "version", "--short"], capture_output=True, text=True)
            # A build from source calls its version "dev".
            if not (asked.returncode or re.match(r"v?(1\.|2\.[12]?\d\.)", asked.stdout)):
                return [*command, "--file", file, *PROFILES]
    return missing("Docker Compose 2.30 or later")


def test_the_compose_file_is_valid_and_names_the_servers_that_the_proxies_expect(compose):
    services = output_of(*compose, "config", "--services").split()
    proxies = (ROOT / "deploy/nginx.conf").read_text() + (ROOT / "deploy/Caddyfile").read_text()
    servers = re.findall(r"(\w+):8000", proxies)
    assert sorted(services) == sorted(["spider", "postgres", "broker", "proxy", "caddy", *servers])


@pytest.mark.parametrize("code", ["$ecret", "pa$word #1", "'$ecret'", '"plum river 42"'])
def test_every_setting_in_dot_env_reaches_every_server_as_typed(compose, tmp_path, code):
    lines = [f"SPIDER_ACCESS_CODE={code}", "SPIDER_BASE_PATH=/s", "SPIDER_RETENTION_DAYS=400"]
    (tmp_path / ".env").write_bytes("\r\n".join(lines).encode())
    described = output_of(*compose, "config", "--format=json", env=environment(site_name="7B"))
    for name in ("spider", "backend", "node1", "node2"):
        variables = json.loads(described)["services"][name]["environment"]
        settings = Settings(
            **{
                # `config` prints a file that could be read again, so it doubles each $.
                name.removeprefix("SPIDER_").lower(): value.replace("$$", "$")
                for name, value in variables.items()
                if name.startswith("SPIDER_") and value
            }
        )
        assert (settings.access_code, settings.site_name) == (code.strip("'\""), "7B")
        assert (settings.base_path, settings.retention_days) == ("/s", 400)
        assert (settings.metrics_from == Settings().metrics_from) == (name == "spider")


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    analyze = shutil.which("systemd-analyze") or missing("systemd-analyze")
    unit = (ROOT / "deploy/spider.service").read_text()
    installed = str(Path(sys.executable).parent)
    (tmp_path / "spider.service").write_text(unit.replace("/opt/spider/.venv/bin", installed))
    done = subprocess.run([analyze, "verify", tmp_path / "spider.service"], capture_output=True)
    # An unknown key is only a warning. The machine's other units are not ours to judge.
    assert (done.returncode, b"spider.service" in done.stderr) == (0, False), done.stderr


def test_the_containers_are_given_only_settings_that_exist():
    text = (ROOT / "Dockerfile").read_text() + (ROOT / "docker-compose.yml").read_text()
    given = set(re.findall(r"(?<!\{)SPIDER_(\w+)[=:]", text))
    assert "STORE" in given
    assert {name.lower() for name in given} <= {*Settings.model_fields, "domain"}  # Caddy's


def test_the_image_installs_the_uv_that_the_makefile_does():
    [version] = re.findall(r"uv==(\S+)", (ROOT / "Dockerfile").read_text())
    assert f'VERSION = "{version}"' in (ROOT / "tools/bootstrap_uv.py").read_text()
