import pytest
from django.contrib.admin.models import LogEntry
from django.db import OperationalError, connection

from tables.models import SiteDetails
from tests.helpers import set_suspended
from tests.markup import attributes, one, select, text, texts
from tests.web_client import fill, submit

FORM = "/admin/tables/sitedetails/"


def save(client, **typed):
    return submit(client.get(FORM), "form.action", **typed)


def test_a_new_site_is_called_blackjack_and_has_no_legal_pages(visitor):
    page = visitor.get("/")
    assert text(page, ".brand") == "Blackjack"
    assert select(page, "footer a") == []
    assert visitor.get("/privacy/").status_code == 404


def test_the_name_is_text_in_header_title_and_admin(clerk_with, visitor):
    admin_page = save(clerk_with("change_sitedetails"), name="  <b>Tom &\u00a0 Jo</b> ")
    page = visitor.get("/")
    assert text(page, ".brand") == "<b>Tom & Jo</b>"
    assert one(page, "head title").node.text().endswith("· <b>Tom & Jo</b>")
    assert text(admin_page, "#site-name") == "<b>Tom & Jo</b> admin"


def test_an_empty_name_is_the_default_again(staff):
    save(staff, name="Club")
    assert text(save(staff, name=" "), "#site-name") == "Blackjack admin"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"name": "x" * 41}, "at most 40"),
        ({"privacy": "x" * 50_001}, "at most 50000"),
        ({"privacy": "a\0"}, "Null characters"),
    ],
)
def test_a_bad_value_is_named_and_the_rest_stays_in_the_form(staff, typed, said):
    page = save(staff, legal_notice="Ours", **typed)
    assert said in text(page, ".errorlist")
    assert text(page, "[name=legal_notice]") == "Ours"
    assert text(page, "#site-name") == "Blackjack admin"


def test_the_form_counts_once(staff):
    form = fill(staff.get(FORM), "form.action", name="Club", privacy="a\r\nb")
    form.send()
    form.send()
    assert LogEntry.objects.count() == 1


def test_the_footer_links_only_to_what_is_filled_in(staff, visitor):
    save(staff, legal_notice="Ours", privacy=" \r\n")
    assert attributes(visitor.get("/"), "footer a", "href") == ["/legal-notice/"]


def test_paragraphs_and_links_are_kept_and_markup_is_text(staff, visitor):
    save(staff, privacy="<i>Hi</i>\r\n\r\nhttps://example.org/?a=1&b=2 or me@example.org")
    page = visitor.get("/privacy/")
    assert texts(page, "article p")[0] == "<i>Hi</i>"
    assert attributes(page, "article a", "href") == [
        "https://example.org/?a=1&b=2",
        "mailto:me@example.org",
    ]


def test_a_suspended_player_reads_both_pages(owner, player):
    SiteDetails.objects.create(legal_notice="Ours", privacy="Yours")
    set_suspended(player, True)
    found = attributes(owner.get("/"), "footer a", "href")
    assert [text(owner.get(link), "article p") for link in found] == ["Ours", "Yours"]


def test_a_missing_page_is_told_without_a_database(visitor):
    def fail(*args):
        raise OperationalError

    with connection.execute_wrapper(fail):
        assert visitor.get("/nowhere/").status_code == 404
