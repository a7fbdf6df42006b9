"""Starts an installed `blackjack` and uses it as a German visitor and an admin would."""

import os
import socket
import subprocess
import sys
from html.parser import HTMLParser
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

PASSWORD = "a long passphrase"


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.text = text
        self.state = None
        self.assets = []
        self.forms = []  # Each is the form's attributes, and those of each of its controls.
        self._controls = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        address = attributes.get("src") or attributes.get("href") or ""
        if address.startswith("/static/"):
            self.assets.append(address)
        if attributes.get("id") == "table":
            self.state = attributes["data-state"]
        if tag == "form":
            self.forms.append((attributes, self._controls))
        elif tag in ("input", "button"):
            self._controls.append(attributes | {"tag": tag})

    def handle_endtag(self, tag):
        if tag == "form":
            self._controls = []

    def form_for(self, name, value):
        """The action and hidden fields of the form that has this field, or this button."""
        for form, controls in self.forms:
            hidden = {c["name"]: c.get("value", "") for c in controls if c.get("type") == "hidden"}
            for control in controls:
                fits = control["tag"] == "input" or control.get("value") == value
                if control.get("name") == name and fits:
                    return control.get("formaction", form.get("action", "")), hidden
        raise AssertionError(f"No form takes {name}={value}:\n{self.text}")


class Browser:
    def __init__(self, url):
        self.url, self.page = url, None
        self.opener = build_opener(HTTPCookieProcessor(), ProxyHandler({}))
        self.opener.addheaders = [("Accept-Language", "de")]

    def go(self, path, data=None):
        with self.opener.open(urljoin(self.url, path), data, timeout=60) as response:
            self.url, self.page = response.url, Page(response.read().decode())

    def send(self, **fields):
        """Submit the form that has the first of these fields."""
        action, hidden = self.page.form_for(*next(iter(fields.items())))
        self.go(action, urlencode(hidden | fields).encode())

    def check_assets(self):
        assets = self.page.assets
        assert any(".css" in path for path in assets), self.url
        for path in assets:
            with self.opener.open(urljoin(self.url, path), timeout=60) as response:
                assert response.read(), path


def play(url):
    player = Browser(url)
    player.go("/")
    player.send(name="Jürgen", game="classic")
    assert "Kontostand" in player.page.text
    player.check_assets()
    player.send(move="deal", bet="5")
    if player.page.state == "playing":  # Not after a blackjack.
        player.send(move="stand")
    assert player.page.state == "betting"
    player.go("/history.csv")
    assert len(player.page.text.splitlines()) == 2, player.page.text

    admin = Browser(url)
    admin.go("/admin/login/")
    admin.send(username="Boss", password=PASSWORD)
    admin.go("/admin/tables/player/")
    assert "Jürgen" in admin.page.text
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
