"""A link for other people has an address that they can open, or says that it has not."""

import multiprocessing
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
import pytest
from django.core.cache import cache

from tables.management.commands.serve import _how_others_reach
from tables.web import network
from tables.web.links import link_for_others
from tests.clock import wait
from tests.helpers import play_round
from tests.markup import one, select, text
from tests.web_client import submit

LAPTOP = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "tun0": "192.168.255.6",
    "eth0": "169.254.3.4",
    "wlan0": "192.168.178.20",
    "wlan1": ("fe80::1", 0, 3),
    "wlan2": ("fd00::20", 0, 0),
}


@pytest.fixture
def serve(monkeypatch):
    """As if `serve` listened there, on a machine with these adapters."""

    def pretend(host, adapters=LAPTOP, container=False):
        found = [
            ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
            for name, address in adapters.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        monkeypatch.setattr(network, "in_container", lambda: container)
        network.remember_listening(ip_address(host), 8000)

    monkeypatch.setenv(network.LISTENING, "")
    cache.clear()
    return pretend


@pytest.fixture
def link_at(rf):
    return lambda host: link_for_others(rf.get("/", headers={"Host": host}), "/x/")


@pytest.mark.parametrize(
    ("host", "adapters", "origin"),
    [
        ("0.0.0.0", LAPTOP, "http://192.168.178.20:8000"),
        ("::", LAPTOP, "http://[fd00::20]:8000"),
        ("0.0.0.0", {"virbr0": "192.168.122.1", "en0": "10.0.0.7"}, "http://10.0.0.7:8000"),
        ("0.0.0.0", {"wg0": "192.168.9.2", "en0": "10.0.0.7"}, "http://10.0.0.7:8000"),
        ("0.0.0.0", {"tailscale0": "100.64.0.9"}, "http://100.64.0.9:8000"),
    ],
)
def test_the_start_names_the_home_networks_address(serve, host, adapters, origin):
    serve(host, adapters)
    assert _how_others_reach(ip_address(host), 8000) == f"Other devices open {origin}/"


@pytest.mark.parametrize(
    "opened", ["127.0.0.1:8000", "LOCALHOST:9", "cards.localhost", "[::1]:8000", "0.0.0.0:8000"]
)
def test_this_computers_name_gives_way_to_the_networks_address(serve, link_at, opened):
    serve("0.0.0.0")
    assert link_at(opened).url == "http://192.168.178.20:8000/x/"


def test_an_address_that_others_can_open_is_kept(serve, link_at):
    serve("0.0.0.0", container=True)
    link = link_at("cards.local:81")
    assert link.url == "http://cards.local:81/x/"
    assert not link.remedy


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ({"host": "127.0.0.1"}, "start the site with"),
        ({"host": "0.0.0.0", "container": True}, "runs in a container"),
        ({"host": "0.0.0.0", "adapters": {"docker0": "172.17.0.1"}}, "connect this computer"),
    ],
)
def test_a_link_for_this_computer_says_what_to_change(serve, link_at, options, remedy):
    serve(**options)
    link = link_at("localhost:8000")
    assert link.url == "http://localhost:8000/x/"
    assert remedy in link.remedy


def test_the_site_answers_only_at_its_url_so_no_other_address_is_offered(serve, link_at, configure):
    serve("0.0.0.0")
    configure(BLACKJACK_URL="http://localhost:8000")
    assert "BLACKJACK_URL" in link_at("localhost:8000").remedy


def test_the_adapters_are_listed_again_only_after_a_minute(serve, link_at):
    serve("0.0.0.0")
    link_at("localhost")
    serve("0.0.0.0", {"wlan0": "10.0.0.7"})
    assert "192.168.178.20" in link_at("localhost").url
    wait(61)
    assert "10.0.0.7" in link_at("localhost").url


def test_a_spawned_worker_knows_where_the_server_listens(serve):
    serve("::")
    with multiprocessing.get_context("spawn").Pool(1) as workers:
        assert workers.apply(network.listening) == (ip_address("::"), 8000)


@pytest.fixture(params=["table", "round", "password"])
def page_with_link(request, player, owner, staff):
    owner.defaults["SERVER_NAME"] = staff.defaults["SERVER_NAME"] = "localhost"
    return {
        "table": lambda: submit(owner.get("/tables/new/"), "main form"),
        "round": lambda: submit(owner.get(play_round(player).get_absolute_url()), "#share"),
        "password": lambda: submit(
            staff.get(f"/admin/tables/player/{player.pk}/change/"), "form[action$='/link/']"
        ),
    }[request.param]


def test_each_kind_of_link_carries_the_networks_address(serve, page_with_link):
    serve("0.0.0.0")
    page = page_with_link()
    link = one(page, "#link").get("value") or text(page, "#link")
    assert urlsplit(link).netloc == "192.168.178.20:8000"
    assert "only on this computer" not in text(page)


def test_each_kind_of_link_warns_if_it_works_only_here(serve, page_with_link):
    serve("127.0.0.1")
    page = page_with_link()
    assert "only on this computer" in text(page, "#link-warning")
    assert "--host 0.0.0.0" in text(page, "#link-warning")
    assert select(page, ".invite [data-copy]") == []
