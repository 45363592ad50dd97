"""Where compiled kernels are kept."""

import os
import subprocess
import sys

import pytest

from spider_solitaire.solver import jit

KERNEL = """
from spider_solitaire.solver.jit import kernel

@kernel
def double(number):
    return 2 * number

print(double(21), "loaded" if double.stats.cache_hits else "compiled")
"""


def run_kernel(folder, cache):
    script = folder / "double.py"
    if not script.exists():
        script.write_text(KERNEL)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    return subprocess.run(
        [sys.executable, script], env=environment, capture_output=True, text=True, check=True
    )


@pytest.mark.skipif(sys.platform != "linux", reason="sets XDG_CACHE_HOME")
def test_the_default_is_the_users_cache_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert jit.cache_folder().parent == tmp_path / "spider-solitaire"


def test_a_change_to_any_source_of_the_solver_gets_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(jit, "_PACKAGE", tmp_path)
    source = tmp_path / "planner" / "value.py"
    source.parent.mkdir()
    source.write_text("PRICE = 1")
    first = jit.cache_folder()
    assert jit.cache_folder() == first
    source.write_text("PRICE = 2")
    assert jit.cache_folder() != first


def test_a_second_start_loads_the_kernels_from_the_chosen_folder(tmp_path):
    assert run_kernel(tmp_path, tmp_path / "cache").stdout == "42 compiled\n"
    assert list(tmp_path.glob(f"cache/kernels-{jit.source_digest()}/*/*.nbc"))
    assert run_kernel(tmp_path, tmp_path / "cache").stdout == "42 loaded\n"


def test_with_nowhere_to_write_the_kernels_still_run_and_the_setting_is_named(tmp_path):
    (tmp_path / "file").touch()  # root may write anywhere, but not below a file
    done = run_kernel(tmp_path, tmp_path / "file" / "cache")
    assert done.stdout == "42 compiled\n"
    assert "NUMBA_CACHE_DIR" in done.stderr
    assert not list(tmp_path.rglob("*.nbc"))
