import subprocess
import sys

import pytest

from tests.support.server import ROOT


@pytest.mark.slow
def test_the_backup_benchmark_runs():
    command = [sys.executable, "-m", "bench.backup", "--megabytes=5", "--seconds=0.3", "--rate=40"]
    assert "Ratio of the p99s" in subprocess.check_output(command, cwd=ROOT, text=True)
