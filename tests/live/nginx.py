"""A real nginx on loopback, with the `location` block of docs/hosting.md."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from .site import free_port, wait_until

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def documented_nginx(site, folder):
    """Gives the port on which it passes requests on to `site`."""
    if not NGINX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    port = free_port()
    location = re.search(r"location / \{.*?\}", HOSTING.read_text(), re.DOTALL).group()
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log off;
            {" ".join(f"{name}_temp_path {name};" for name in TEMPORARY)}
            server {{
                listen 127.0.0.1:{port};
                {location.replace("http://127.0.0.1:8000", site.url)}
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
