"""Starts Firefox or WebKit through Selenium, each on a virtual screen of its own."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

import pytest
from selenium import webdriver
from selenium.webdriver.remote.client_config import ClientConfig

from tests.live.site import PATIENCE, free_port, wait_until

LIFETIME = 600  # Seconds, after which a browser is ended whatever it is doing.


def find(program):
    if path := shutil.which(program):
        return path
    missing = f"{program} is not on PATH. See 'Working on it' in docs/architecture.md."
    if os.environ.get("CI"):
        pytest.fail(missing, pytrace=False)
    pytest.skip(missing)


def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = find("firefox-esr")
    return browser([find("geckodriver"), "--websocket-port=0"], options, home)


def webkit(home):
    return browser([find("WebKitWebDriver")], webdriver.WebKitGTKOptions(), home)


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def browser(driver, options, home):
    """The screen, the driver and the browser are one process group, so they end together."""
    port = free_port()
    limit = [find("timeout"), "--kill-after=10", str(LIFETIME)]
    screen = [find("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1400x1100x24"]
    process = subprocess.Popen(
        [*limit, *screen, *driver, f"--port={port}"],
        env={"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home), "LANG": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        wait_until(lambda: listens(port) or process.poll() is not None)
        address = f"http://127.0.0.1:{port}"
        direct = webdriver.Proxy({"proxyType": "direct"})
        config = ClientConfig(address, proxy=direct, timeout=PATIENCE)
        session = webdriver.Remote(address, options=options, client_config=config)
        yield session
        session.quit()
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)  # WebKit's processes can linger.
