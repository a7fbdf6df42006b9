"""A real nginx on loopback, with the `location` blocks of the docs."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from .site import free_port, wait_until

DOCS = Path(__file__).parents[2] / "docs"
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def documented_nginx(site, folder):
    """Gives the port on which it passes requests on to `site`."""
    return nginx(at_the_root(site), folder, free_port())


def at_the_root(site):
    location = re.search(r"location / \{.*?\}", (DOCS / "hosting.md").read_text(), re.DOTALL)[0]
    return location.replace("http://127.0.0.1:8000", site.url)


def under_a_path(site, sign_on_port=None):
    plain, with_sign_on = re.findall("```nginx(.*?)```", (DOCS / "proxy.md").read_text(), re.DOTALL)
    locations = with_sign_on.replace(":9091", f":{sign_on_port}") if sign_on_port else plain
    locations = locations.replace("https://login.example.org", f"http://127.0.0.1:{sign_on_port}")
    return locations.replace("http://127.0.0.1:8000", site.url)


@contextmanager
def nginx(locations, folder, port):
    if not NGINX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log off;
            {" ".join(f"{name}_temp_path {name};" for name in TEMPORARY)}
            server {{
                listen 127.0.0.1:{port};
                {locations}
            }}
        }}
    """)

    def listening():
        assert process.poll() is None, "nginx did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_until(listening)
            yield port
        finally:
            process.terminate()
