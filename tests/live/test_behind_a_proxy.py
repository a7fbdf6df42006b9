"""The settings of docs/proxy.md, through a real nginx and in a real browser."""

import os
import re
import signal
import threading
from contextlib import ExitStack, contextmanager, suppress
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes, urljoin, urlsplit

import pytest
from playwright.sync_api import expect
from prometheus_client.parser import text_string_to_metric_families

from tables.bots.remote import Site as Remote
from tests.browser.seat import let_taps_count
from tests.http_client import NO_ANSWER, Client, PushedStream, Stream

from .load import share_a_table
from .nginx import at_the_root, nginx, under_a_path
from .site import free_port, wait_until

HOME = "/blackjack/"
ADDRESSES = ("href", "src", "action", "formaction", "hx-get", "hx-post", "data-poll", "data-pushed")
SIGN_ON = {"BLACKJACK_USER_HEADER": "Remote-User", "BLACKJACK_TRUSTED_PROXIES": "127.0.0.1"}


class StandIn(BaseHTTPRequestHandler):
    """A sign-on that lets in whoever has a cookie `member`, and names them in UTF-8."""

    def do_GET(self):
        member = SimpleCookie(self.headers.get("Cookie", "")).get("member")
        self.send_response(200 if member else 401)
        if member:
            self.send_header("Remote-User", unquote_to_bytes(member.value).decode("latin-1"))
        self.end_headers()

    def log_message(self, *arguments):
        pass


@contextmanager
def stand_in():
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server.server_port
        server.shutdown()


@pytest.fixture
def start(new_site):
    """Starts a site at this path of the proxy's address."""
    with ExitStack() as running:

        def start(port, path=HOME, **switches):
            url = f"http://127.0.0.1:{port}{path}"
            return running.enter_context(new_site(BLACKJACK_URL=url, **switches))

        yield start


@pytest.fixture
def new_page(browser):
    """Pages of separate browsers. Any request that fails or any script error fails the test."""
    faults = []
    with ExitStack() as contexts:

        def new_page():
            context = contexts.enter_context(browser.new_context(reduced_motion="reduce"))
            context.on("response", lambda got: got.status >= 400 and faults.append(got.url))
            context.on("weberror", lambda error: faults.append(error.error))
            return context.new_page()

        yield new_page
    assert faults == []


def send(page, **typed):
    for name, value in typed.items():
        page.fill(f"[name={name}]", value)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    let_taps_count(page)


def lasting_cookies(page, url):
    return [cookie for cookie in page.context.cookies(url) if cookie["name"] != "form_sent"]


def open_a_table(page, home):
    page.goto(f"{home}tables/new/")
    with page.expect_navigation():
        page.click("main form .primary")
    let_taps_count(page)


def play_a_shared_round(host, guest):
    """With polls switched off, so that each learns of the other only by the stream."""
    for page in (host, guest):
        page.route(f"**{page.locator('#table').get_attribute('data-poll')}*", lambda it: None)
    expect(host.locator(".seat.other")).to_have_count(1)
    for page in (host, guest):
        page.click("#deal")

    def moves_on():
        for page in (host, guest):
            page.evaluate("document.querySelector('#stand:enabled, #decline:enabled')?.click()")
        return all(page.locator(".seat.other .net").count() for page in (host, guest))

    wait_until(moves_on)


def crawl(client):
    """Opens one address of each kind that pages name, and returns those that were opened."""
    waiting, opened = [HOME, f"{HOME}admin/", f"{HOME}manifest.webmanifest"], {}
    while waiting:
        address = waiting.pop()
        kind = re.sub(r"[0-9a-f-]{36}|\d+|(?<=/games/)[^/]+|\?.*", "", address)
        if kind in opened or re.search("/pushed/|/events/", address):
            continue
        opened[kind] = page = client.get(address)
        assert page.status in (200, 204, 302, 405), address
        assert all(f"Path={HOME};" in f"{c};" for c in page.headers.get_all("Set-Cookie", ()))
        found = [page.location]
        if "html" in page.headers.get("Content-Type", ""):
            found += [each.get(name) for name in ADDRESSES for each in page.all(f"[{name}]")]
            found += [each.get("value") for each in page.all("[name=next], #link")]
        elif re.search("css|manifest", page.headers.get("Content-Type", "")):
            found += re.findall(r'(?:url\("|": ")((?:/|\.\./)[^"]*)', page.text)
        for url in (urlsplit(urljoin(address, each)) for each in found if each):
            if url.netloc in ("", f"127.0.0.1:{client.port}"):
                assert re.match(f"{HOME}(?!blackjack)", url.path), f"{address} names {url.path}"
                waiting.append(url.path + (url.query and f"?{url.query}"))
    return set(opened)


def test_under_a_path_beside_a_site_at_the_root(start, new_page, tmp_path):
    port = free_port()
    origin = f"http://127.0.0.1:{port}"
    site, neighbour = start(port), start(port, "/")
    with nginx(under_a_path(site) + at_the_root(neighbour), tmp_path, port):
        ada, bo = new_page(), new_page()
        for address, name in [(HOME, "Ada"), ("/", "Someone else")]:
            ada.goto(origin + address)
            send(ada, name=name)
        neighbours_cookies = lasting_cookies(ada, f"{origin}/")
        open_a_table(ada, origin + HOME)
        bo.goto(ada.input_value("#link"))
        send(bo, name="Bo")
        play_a_shared_round(ada, bo)
        expect(bo.locator(".seat.other")).to_contain_text("Ada")
        assert lasting_cookies(ada, f"{origin}/") == neighbours_cookies
        assert {cookie["path"] for cookie in bo.context.cookies()} == {HOME}

        make_staff = "Player.objects.update(is_staff=True, is_superuser=True)"
        site.run("shell", "-c", f"from tables.models import Player; {make_staff}")
        cookies = {cookie["name"]: cookie["value"] for cookie in bo.context.cookies()}
        with Client(port, cookies) as client:
            match = {"game": "classic", "mode": "duplicate", "rounds": 5, "bots": "on"}
            assert client.post(f"{HOME}matches/new/", match).status == 302
            assert client.post(f"{HOME}groups/new/", {"name": "7b", "kind": "class"}).status == 302
            opened = crawl(client)
            assert len(opened) > 100
            assert {f"{HOME}static/fonts/figtree.woff", f"{HOME}admin/tables/player/"} <= opened
            assert client.get(f"{HOME}healthz").text == "ok\n"
            client.visit(urlsplit(bo.url).path)
            with Stream(client) as stream:
                assert stream.first_event == client.page.version
            described = client.get(f"{HOME}api/v1/openapi.json").text
            assert f'"{HOME}api/v1/me"' in described

    with Client(site.port) as direct:
        assert direct.get("/blackjack").location == HOME
        for outside in ("/", "/admin/", "/blackjackpot/", "/static/icon.svg"):
            page = direct.get(outside)
            assert page.status == 404 and "must pass the path on unchanged" in page.text


def test_sign_on_through_auth_request(start, new_page, tmp_path):
    port = free_port()
    home = f"http://127.0.0.1:{port}{HOME}"
    site = start(port, **SIGN_ON, BLACKJACK_SIGN_UP="closed", PROBE_SECONDS_WITH_SIGN_ON="0.5")
    with stand_in() as sign_on, nginx(under_a_path(site, sign_on), tmp_path, port):
        host, guest = new_page(), new_page()
        for page, member in [(host, "Jürgen"), (guest, "Дима@example.org")]:
            page.context.add_cookies([{"name": "member", "value": quote(member), "url": home}])
        host.goto(home)
        send(host, name=host.input_value("[name=name]"))
        open_a_table(host, home)
        guest.goto(host.input_value("#link"))
        send(guest, name=guest.input_value("[name=name]"))
        guest.click("form[action$='/sit/'] button")
        expect(host.locator(".seat.other")).to_contain_text("Дима")
        manifest = host.context.new_cdp_session(host).send("Page.getAppManifest")
        assert manifest["errors"] == [] and HOME in manifest["data"]

        guest.goto(f"{home}account/name/")
        let_taps_count(guest)
        guest.context.clear_cookies(name="member")
        guest.click("main form button", no_wait_after=True)  # The browser blocks its redirect.
        expect(guest.locator("[data-trouble=refused]")).to_be_visible()

        with Client(port, {"member": quote("Jürgen")}) as member:
            member.visit(urlsplit(host.url).path)
            for kind in (PushedStream, Stream):
                with kind(member) as stream:
                    wait_until(lambda stream=stream: stream.next_event() is None)
            page = member.post(f"{HOME}account/bots/", {"name": "Robo"})
            bot = Remote(home, page.html.css_first("[data-token]").text(), print)
            assert bot.ask("me")["name"] == "Robo"

        pretence = {"Remote-User": "Jürgen".encode(), "Remote_User": "Jürgen".encode()}
        with Client(port, headers=pretence) as outsider:
            assert outsider.get(HOME).location.startswith(f"http://127.0.0.1:{sign_on}/?rd=")
            assert outsider.get(f"{HOME}api/v1/me").status == 401
            assert outsider.get(f"{HOME}manifest.webmanifest").status == 200
    with Client(site.port, headers={"Remote_User": "Jürgen".encode()}) as direct:
        assert direct.get(HOME).status == 403
    assert "Traceback" not in site.log


@pytest.mark.skipif(not Path("/proc").is_dir(), reason="finds the workers in /proc")
def test_metrics_add_up_over_the_workers_and_forget_a_dead_one(new_site, join):
    def figures():
        with Client(site.port, headers={"Authorization": "Bearer sesame"}) as prometheus:
            text = prometheus.get("/metrics").text
        families = text_string_to_metric_families(text)
        samples = [sample for family in families for sample in family.samples]
        return {(each.name, each.labels.get("route")): each.value for each in samples}

    def open_streams():
        with suppress(*NO_ANSWER):
            return figures()["blackjack_open_streams", None]

    switches = {"BLACKJACK_METRICS_TOKEN": "sesame", "PROBE_START_METHOD": "fork"}
    with new_site(workers=2, **switches) as site, ExitStack() as streams:
        wait_until(lambda: len(site.worker_pids()) == 2)
        [host] = share_a_table([join(site)], "classic", seats=2)
        for _connection in range(20):  # Each is given to either worker.
            streams.enter_context(Stream(host))
            with Client(site.port) as probe:
                probe.get("/healthz")
        assert figures()["blackjack_requests_total", "/healthz"] == 20 == open_streams()
        os.kill(site.worker_pids()[0], signal.SIGKILL)
        streams.close()
        wait_until(lambda: open_streams() == 0)
        assert figures()["blackjack_requests_total", "/healthz"] == 20
