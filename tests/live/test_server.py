"""The server itself, with clients that are slow, many or odd, and with workers that die."""

import http.client
import json
import os
import resource
import signal
import socket
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from tests.http_client import NO_ANSWER, Client

from .load import share_a_table
from .nginx import documented_nginx
from .probes import MEGABYTE, SEED
from .site import PATIENCE, wait_until
from .stored import query

OPEN_FILES = resource.getrlimit(resource.RLIMIT_NOFILE)


@pytest.fixture(scope="module")
def server(new_site):
    """One spawned worker, which starts with the usual limit of 1,024 open files."""
    with ExitStack() as stack:
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(1024, OPEN_FILES[0]), OPEN_FILES[1]))
        try:
            site = stack.enter_context(new_site(PROBE_START_METHOD="spawn"))
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, OPEN_FILES)
        yield site


@pytest.fixture
def connect():
    """Opens a connection, sends these bytes, and reads nothing."""
    with ExitStack() as stack:

        def connect(site, request=b""):
            client = socket.create_connection(("127.0.0.1", site.port), PATIENCE)
            stack.enter_context(client).sendall(request)
            return client

        connect.close_all = stack.close
        yield connect


def head(line, *headers):
    return b"\r\n".join([line + b" HTTP/1.1", b"Host: localhost", *headers, b"", b""])


def form_head(length):
    content_type = b"Content-Type: application/x-www-form-urlencoded"
    return head(b"POST /", content_type, b"Content-Length: %d" % length)


def answer(client):
    response = http.client.HTTPResponse(client)
    response.begin()
    return response


def get(port, path):
    with Client(port) as client:
        return client.get(path)


def state(site):
    return json.loads(get(site.port, "/state").text)


def test_a_spawned_worker_has_warmed_the_coach(server):
    assert json.loads(get(server.port, "/coach").text) == {"new analyses": 0}


def test_a_newcomer_is_answered_beside_100_stalled_uploads(server, connect, join):
    for _ in range(100):
        connect(server, form_head(1000) + b"name=")
    assert join(server).bet().status == 200


def test_a_newcomer_is_answered_beside_20_stalled_downloads(server, connect, join):
    before = state(server).get("megabytes", 0)
    for client in [connect(server, head(b"GET /download/100000")) for _ in range(20)]:
        assert client.recv(12) == b"HTTP/1.1 200"
    assert join(server).bet().status == 200
    assert state(server)["open"] == 20
    assert state(server)["megabytes"] - before < 20 * 20  # What fits into the buffers on the way.

    connect.close_all()
    wait_until(lambda: state(server)["open"] == 0)


@pytest.mark.skipif(0 < OPEN_FILES[1] < 6000, reason="too few open files are allowed")
def test_a_newcomer_is_answered_beside_5000_idle_connections(server, connect):
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(6000, OPEN_FILES[0]), OPEN_FILES[1]))
    idle = [connect(server) for _ in range(5000)]
    assert get_on(connect(server), b"/healthz").status == 200
    assert get_on(idle[0], b"/healthz").status == 200  # It was not dropped to make room.


def get_on(client, path, *headers):
    client.sendall(head(b"GET " + path, *headers))
    return answer(client)


def test_the_log_says_when_a_worker_has_no_room_for_more_connections(new_site, connect):
    with new_site(PROBE_OPEN_FILES="300 300") as site:
        for _ in range(160):
            connect(site)
        wait_until(lambda: "at its limit of 150 connections" in site.log)
        connect.close_all()
        assert get(site.port, "/healthz").status == 200


def test_a_body_that_is_too_large_is_refused_before_it_is_sent(server, connect):
    assert answer(connect(server, form_head(10**9))).status == 413


def test_a_form_that_is_cut_off_does_nothing(server, connect):
    token = b"a" * 32
    body = b"csrfmiddlewaretoken=" + token + b"&name=Annabel"
    request = form_head(len(body)).replace(b"Host", b"Cookie: csrftoken=" + token + b"\r\nHost")
    client = connect(server, request + body[:-3])
    client.shutdown(socket.SHUT_WR)
    assert answer(client).status == 400
    assert answer(connect(server, request + body)).status == 302
    assert query(server, "SELECT name FROM tables_player WHERE name LIKE ?", "Ann%") == [
        ("Annabel",)
    ]


def chunked_form(*chunks):
    token = b"a" * 32
    request = form_head(0).replace(
        b"Content-Length: 0", b"Transfer-Encoding: chunked\r\nCookie: csrftoken=" + token
    )
    chunks = (b"csrfmiddlewaretoken=" + token, *chunks)
    return request + b"".join(b"%x\r\n%s\r\n" % (len(chunk), chunk) for chunk in chunks)


def test_a_chunked_form_counts_only_if_its_last_chunk_arrives(server, connect):
    client = connect(server, chunked_form(b"&name=Chun"))
    client.shutdown(socket.SHUT_WR)
    assert answer(client).status == 400
    assert answer(connect(server, chunked_form(b"&name=Chun", b"ky", b""))).status == 302
    assert query(server, "SELECT name FROM tables_player WHERE name LIKE ?", "Chun%") == [
        ("Chunky",)
    ]


def test_a_chunked_form_is_refused_as_soon_as_it_is_too_large(server, connect):
    assert answer(connect(server, chunked_form(b"x" * 256 * 1024))).status == 413


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_a_neighbours_cookie_logs_nobody_out(server, connect, join, encoding):
    cookies = f"Cookie: ort=München; {join(server).cookie_header}".encode(encoding)
    assert get_on(connect(server), b"/history.csv", cookies).status == 200


def test_a_query_need_not_be_ascii(server, connect):
    assert get_on(connect(server), "/?ort=München".encode()).status == 200


def test_a_header_with_underscores_cannot_pose_as_the_proxys(server, connect):
    headers = b"X-Forwarded-For: 192.0.2.1", b"X_Forwarded_For: 192.0.2.2"
    assert json.load(get_on(connect(server), b"/state", *headers))["forwarded"] == "192.0.2.1"


def test_behind_nginx_only_a_finished_download_looks_finished(server, tmp_path):
    with documented_nginx(server, tmp_path) as port:
        assert len(get(port, "/download/3").text) == 3 * len(MEGABYTE)
        with pytest.raises(http.client.IncompleteRead):
            get(port, "/download/3?fail")


def test_granians_errors_go_through_our_log(server):
    with pytest.raises(http.client.IncompleteRead):
        get(server.port, "/download/3?fail")
    wait_until(lambda: "ValueError: The export failed at ..." in server.log)
    assert SEED not in server.log


@pytest.mark.skipif(not Path("/proc").is_dir(), reason="finds the workers in /proc")
def test_the_site_outlives_a_worker_that_dies_twice_and_stops_with_a_stream_open(new_site, connect):
    def healthy():
        with suppress(*NO_ANSWER):
            return get(site.port, "/healthz").status == 200

    with new_site(PROBE_START_METHOD="fork") as site:
        killed = set()
        while "died twice" not in site.log:
            for worker in wait_until(lambda: set(site.worker_pids()) - killed):
                os.kill(worker, signal.SIGKILL)
                killed.add(worker)
            wait_until(lambda: set(site.worker_pids()) - killed)
        wait_until(healthy)
        assert site.log.count("is running") == 1

        assert get_on(connect(site), b"/download/100000").status == 200
        assert site.stop() == 0


def test_workers_that_cannot_start_end_the_site_with_a_reason(new_site):
    site = new_site(PROBE_START_METHOD="fork", PROBE_BROKEN_WORKERS="1")
    done = site.run("serve", f"--port={site.port}", "--workers=1", check=False)
    assert done.returncode == 1
    assert "The workers cannot start" in done.stderr


def test_behind_nginx_events_arrive_while_their_stream_is_open(server, join, tmp_path):
    [host] = share_a_table([join(server)], "classic", seats=2)
    with documented_nginx(server, tmp_path) as port, Client(port) as browser:
        browser.connection.request("GET", host.table + "events/")
        lines = iter(browser.connection.getresponse().readline, b"")
        events = (line for line in lines if line.startswith(b"data:"))
        first = next(events)
        host.bet()
        assert next(events) != first
