"""Put uv in .tools/, using nothing but Python. The Makefile runs this when uv is missing."""

import hashlib
import subprocess
import sys
import tempfile
import urllib.request
from importlib.util import find_spec
from pathlib import Path

VERSION = "0.13.15"
TOOLS = Path(__file__).resolve().parent.parent / ".tools"

PIP_URL = (
    "https://files.pythonhosted.org/packages/81/58/"
    "267b69da183283de67d6f1567dca30b7725f556a5a96451a096e426097e4/pip-26.3.1-py3-none-any.whl"
)
PIP_SHA256 = "5a08f47025d7d2502ca1434017098ba9ad26ab253cbfde8065aa4accc0d22afb"


def download_pip(folder: Path) -> Path:
    """Debian's and Ubuntu's Python come with neither pip nor a working venv."""
    with urllib.request.urlopen(PIP_URL, timeout=120) as answer:
        content = answer.read()
    if hashlib.sha256(content).hexdigest() != PIP_SHA256:
        sys.exit("The download of pip is damaged. Try again.")
    wheel = folder / "pip.whl"
    wheel.write_bytes(content)
    return wheel / "pip"  # Python runs it from inside the wheel


if __name__ == "__main__":
    print(f"Installing uv {VERSION} into {TOOLS}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        pip = ["-m", "pip"] if find_spec("pip") else [str(download_pip(Path(scratch)))]
        install = ["install", "--quiet", "--upgrade", "--target", str(TOOLS), f"uv=={VERSION}"]
        subprocess.run([sys.executable, *pip, *install], check=True)
