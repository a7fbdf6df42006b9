"""Starts an installed `blackjack` and uses it as a German visitor and an admin would."""

import sys

from tests.http_client import Client
from tests.live.site import Site

PASSWORD = "a long passphrase"
GERMAN = {"Accept-Language": "de"}


def open_with_assets(client, path):
    page = client.get(path)
    addresses = [tag.get("src") or tag.get("href") or "" for tag in page.all("[src], [href]")]
    assets = [address for address in addresses if address.startswith("/static/")]
    assert any(".css" in asset for asset in assets), path
    for asset in assets:
        answer = client.get(asset.partition("#")[0])
        assert answer.status == 200 and answer.body, asset
    return page


def play(player):
    player.sign_up("Jürgen").open("classic")
    assert "Kontostand" in open_with_assets(player, player.table).text
    if player.bet("5").state == "playing":  # Not after a blackjack.
        player.move("stand")
    assert player.page.state == "betting"
    history = player.get("/history.csv").text
    assert len(history.splitlines()) == 2, history


def administer(admin):
    admin.get("/admin/login/")
    admin.post("/admin/login/", {"username": "Boss", "password": PASSWORD})
    assert "Jürgen" in open_with_assets(admin, "/admin/tables/player/").text


def main(program, folder):
    # No PYTHONPATH, or the program would find the checkout's modules.
    variables = {"DJANGO_SUPERUSER_PASSWORD": PASSWORD, "PYTHONPATH": ""}
    with Site(folder, program=[program], env=variables) as site:
        site.run("createsuperuser", "--noinput", "--name=Boss")
        for visit in (play, administer):
            with Client(site.port, headers=GERMAN) as client:
                visit(client)


if __name__ == "__main__":
    main(*sys.argv[1:])
