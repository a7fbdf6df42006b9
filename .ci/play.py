"""Starts an installed `blackjack` and uses it as a German visitor and an admin would."""

import os
import re
import socket
import subprocess
import sys
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

PASSWORD = "a long passphrase"


class Browser:
    def __init__(self, url):
        self.url, self.page = url, ""
        self.opener = build_opener(HTTPCookieProcessor(), ProxyHandler({}))
        self.opener.addheaders = [("Accept-Language", "de")]

    def go(self, path, data=None):
        with self.opener.open(urljoin(self.url, path), data, timeout=60) as response:
            self.url, self.page = response.url, response.read().decode()

    def send(self, **fields):
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', self.page))
        hidden.pop("next", None)  # The language switch has one too.
        self.go("", urlencode(hidden | fields).encode())

    def check_assets(self):
        assets = re.findall(r'"(/static/[^"]+)"', self.page)
        assert any(".css" in path for path in assets), self.url
        for path in assets:
            with self.opener.open(urljoin(self.url, path), timeout=60) as response:
                assert response.read(), path


def play(url):
    player = Browser(url)
    player.go("/")
    player.send(name="Jürgen", game="classic")
    assert "Kontostand" in player.page
    player.check_assets()
    player.send(move="deal", bet="5")
    if 'data-state="playing"' in player.page:  # Not after a blackjack.
        player.send(move="stand")
    assert 'data-state="betting"' in player.page
    player.go("/history.csv")
    assert len(player.page.splitlines()) == 2, player.page

    admin = Browser(url)
    admin.go("/admin/login/")
    admin.send(username="Boss", password=PASSWORD)
    admin.go("/admin/tables/player/")
    assert "Jürgen" in admin.page
    admin.check_assets()


def main(program):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([program, "serve", f"--port={port}"], stdout=subprocess.PIPE) as server:
        try:
            assert b"running" in server.stdout.readline()
            subprocess.run(
                [program, "createsuperuser", "--noinput", "--name=Boss", "--verbosity=0"],
                env=os.environ | {"DJANGO_SUPERUSER_PASSWORD": PASSWORD},
                check=True,
            )
            play(f"http://127.0.0.1:{port}/")
        finally:
            server.terminate()


if __name__ == "__main__":
    main(sys.argv[1])
