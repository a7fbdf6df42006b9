"""Hosts, proxies and sizes."""

import pytest

from blackjack_site.middleware.login_cookie import cookie_names
from tests.markup import select, text
from tests.web_client import Browser, fill

URL = "https://cards.example.org"
PROXY = {"Host": "cards.example.org", "X-Forwarded-Proto": "https"}


def sign_up(headers, origin):
    form = fill(Browser(headers=headers).get("/"), "#sign-up", name="Ada")
    return form.send(headers={"Origin": origin})


@pytest.mark.parametrize(
    "host",
    ["192.168.1.20:8000", "[fd00::2]:8000", "localhost", "Pi:8000", "pi.local.", "pi.fritz.box"],
)
def test_a_home_network_needs_no_setting(games, host):
    response = sign_up({"Host": host}, f"http://{host}")
    assert response.status_code == 302
    assert not response.cookies[cookie_names()[0]]["secure"]


@pytest.mark.parametrize("url", ["", URL])
@pytest.mark.parametrize("host", ["other.example.org", "pi.local.example.org", "<b>"])
def test_a_wrong_host_names_the_setting(client, configure, caplog, url, host):
    configure(BLACKJACK_URL=url)
    page = client.get("/", headers={"Host": host, "Accept-Language": "de"})
    assert page.status_code == 400
    assert not select(page, "b")
    assert "Falsche Adresse" in text(page)
    for place in (text(page), caplog.text):
        assert "BLACKJACK_URL" in place and host in place


@pytest.mark.parametrize("url", ["", URL])
def test_the_page_for_a_wrong_host_has_its_styles_and_its_policy(db, configure, url):
    configure(BLACKJACK_URL=url)
    browser = Browser(headers={"Host": "other.example.org:8000"})
    assert "default-src" in browser.get("/")["Content-Security-Policy"]
    assert browser.head("/static/css/site.css").status_code == 200


def test_a_form_through_an_unknown_proxy_names_the_setting(games, caplog):
    page = sign_up({"Host": "127.0.0.1:8000", "X-Forwarded-Proto": "https"}, URL)
    assert page.status_code == 403
    assert "BLACKJACK_URL" in text(page) and "BLACKJACK_URL" in caplog.text


@pytest.mark.parametrize(
    "headers",
    [PROXY, {"Host": "cards.example.org"}, {"Host": "app:8000", "X-Forwarded-Host": PROXY["Host"]}],
)
def test_the_url_alone_makes_a_proxy_work(games, configure, headers):
    configure(BLACKJACK_URL=URL)
    response = sign_up(headers, URL)
    assert response.status_code == 302
    assert response.cookies[cookie_names()[0]]["secure"] and response.cookies["csrftoken"]["secure"]
    assert "max-age" in response["Strict-Transport-Security"]


def test_a_form_from_another_site_is_refused(games, configure):
    configure(BLACKJACK_URL=URL)
    assert sign_up(PROXY, "https://other.example.org").status_code == 403


@pytest.mark.parametrize(
    "headers", [PROXY | {"X-Forwarded-Proto": "http"}, {"Host": "cards.example.org:8000"}]
)
def test_plain_http_leads_to_the_url_with_its_port(client, configure, headers):
    configure(BLACKJACK_URL=f"{URL}:8443")
    assert client.get("/login/", headers=headers)["Location"] == f"{URL}:8443/login/"


@pytest.mark.parametrize(
    ("url", "forwarded", "address"),
    [
        ("", "192.0.2.1", "127.0.0.1"),
        (URL, "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        (URL, "unknown", "127.0.0.1"),
    ],
)
def test_only_the_proxy_names_the_client(visitor, configure, url, forwarded, address):
    configure(BLACKJACK_URL=url)
    response = visitor.get("/", headers=(PROXY if url else {}) | {"X-Forwarded-For": forwarded})
    assert (response.status_code, response.wsgi_request.META["REMOTE_ADDR"]) == (200, address)


@pytest.mark.parametrize("url", ["", URL])
def test_the_health_check_answers_any_host(db, client, configure, url):
    configure(BLACKJACK_URL=url)
    response = client.get("/healthz", headers={"Host": "not a host"})
    assert (response.status_code, response.content, len(response.cookies)) == (200, b"ok\n", 0)


@pytest.mark.parametrize("length", [str(256 * 1024 + 1), "9" * 5000])
def test_too_large_a_request_is_refused_unread_and_with_no_query(client, length):
    page = client.post_as_is("/", CONTENT_LENGTH=length)
    assert page.status_code == 413
    assert "at most 256 KB" in text(page)
