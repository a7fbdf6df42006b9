"""The pushed stream of a real server."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.http_client import Client, PushedStream

from .load import share_a_table
from .nginx import documented_nginx
from .test_shared_tables import set_deadline


def test_each_viewer_gets_their_own_table_at_once_and_after_each_change(site, join):
    ada, bo = share_a_table([join(site), join(site)], "17-und-4")
    bo.cookies["django_language"] = "de"
    with Client(site.port) as visitor:
        visitor.table, visitor.page = ada.table, ada.page
        with PushedStream(ada) as hers, PushedStream(bo) as his, PushedStream(visitor) as theirs:
            streams = hers, his, theirs
            assert [each.first_event.state for each in streams] == ["betting", "betting", "waiting"]
            assert "Kontostand" in his.first_event.text
            assert "Kontostand" not in hers.first_event.text
            version = ada.bet().version
            pushed = [stream.next_event() for stream in streams]
    assert [each.version for each in pushed] == [version] * 3
    assert [each.state for each in pushed] == ["waiting", "betting", "waiting"]
    bo.page = pushed[1]
    assert bo.bet().cards


def test_a_deadline_is_applied_though_nobody_asks(site, join):
    first, second = share_a_table([join(site), join(site)], "17-und-4")
    first.bet()
    dealt = second.bet()
    with PushedStream(second) as stream:
        assert stream.first_event.version == dealt.version
        set_deadline(site, first, datetime.now(UTC) + timedelta(seconds=0.2))
        assert stream.next_event().version != dealt.version


@pytest.mark.parametrize(("accepted", "encoding"), [("gzip, br", "gzip"), ("identity", None)])
def test_fragments_pass_through_the_documented_nginx_one_by_one(
    site, join, tmp_path, accepted, encoding
):
    mover, watcher = share_a_table([join(site), join(site)], "17-und-4")
    watcher.headers["Accept-Encoding"] = accepted
    with documented_nginx(site, tmp_path) as port, PushedStream(watcher.tab(port)) as stream:
        assert stream.response.headers["Content-Encoding"] == encoding
        before, version = stream.bytes_read, mover.bet().version
        assert stream.next_event().version == version
        if encoding:
            assert stream.bytes_read - before < 1.15 * len(watcher.look().body)


def test_a_table_without_company_has_no_stream(site, join):
    alone = join(site)
    assert alone.get(alone.table + "pushed/").status == 404
