"""What can be checked without a Docker engine."""

import re
import shutil
import subprocess

import pytest

from spider_solitaire.settings import Settings
from tests.support.programs import missing
from tests.support.server import ROOT


def output_of(*command):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    return done.stdout if done.returncode == 0 else pytest.fail(done.stderr)


@pytest.fixture
def compose():
    for command in (["docker", "compose"], ["docker-compose"]):
        asked = [*command, "version"]
        if shutil.which(command[0]) and not subprocess.run(asked, capture_output=True).returncode:
            return command
    return missing("Docker Compose")


def test_the_compose_file_is_valid_and_names_the_servers_that_the_proxies_expect(compose):
    profiles = ["--profile", "cluster", "--profile", "https"]
    services = output_of(*compose, *profiles, "config", "--services").split()
    proxies = (ROOT / "deploy/nginx.conf").read_text() + (ROOT / "deploy/Caddyfile").read_text()
    servers = re.findall(r"(\w+):8000", proxies)
    assert sorted(services) == sorted(["spider", "postgres", "broker", "proxy", "caddy", *servers])


def test_the_containers_are_given_only_settings_that_exist():
    text = (ROOT / "Dockerfile").read_text() + (ROOT / "docker-compose.yml").read_text()
    given = set(re.findall(r"(?<!\{)SPIDER_(\w+)[=:]", text))
    assert "STORE" in given
    assert {name.lower() for name in given} <= {*Settings.model_fields, "domain"}  # Caddy's


def test_the_image_installs_the_uv_that_the_makefile_does():
    [version] = re.findall(r"uv==(\S+)", (ROOT / "Dockerfile").read_text())
    assert f'VERSION = "{version}"' in (ROOT / "tools/bootstrap_uv.py").read_text()
