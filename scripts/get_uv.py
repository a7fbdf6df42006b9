"""Puts uv into .uv/ for the Makefile, with nothing but Python's standard library."""

import hashlib
import importlib.util
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def fetch_pip(folder: Path) -> str:
    """Debian's Python has neither pip nor ensurepip, but pip can run from its wheel."""
    import tomllib  # Here, so that an older Python that has pip still gets uv.

    packages = tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]
    wheel = next(package for package in packages if package["name"] == "pip")["wheels"][0]
    with urllib.request.urlopen(wheel["url"], timeout=60) as response:
        content = response.read()
    if f"sha256:{hashlib.sha256(content).hexdigest()}" != wheel["hash"]:
        raise OSError("the download of pip does not match uv.lock")
    path = folder / "pip.whl"
    path.write_bytes(content)
    return str(path / "pip")


def install() -> None:
    with tempfile.TemporaryDirectory() as folder:
        pip = ["-m", "pip"] if importlib.util.find_spec("pip") else [fetch_pip(Path(folder))]
        options = ["--quiet", "--disable-pip-version-check", "--upgrade", f"--target={ROOT}/.uv"]
        if subprocess.call([sys.executable, *pip, "install", *options, "uv"]):
            raise OSError("pip failed")


if __name__ == "__main__":
    print("Installing uv into .uv/", flush=True)
    try:
        install()
    except (OSError, ImportError) as error:
        sys.exit(f"Could not get uv ({error}). Install it yourself: https://docs.astral.sh/uv/")
