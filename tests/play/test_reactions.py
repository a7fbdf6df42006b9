import pytest

from tables.models import Seat
from tests.clock import wait
from tests.conftest import client_of
from tests.markup import one, select, text
from tests.play.shared_table import gather
from tests.web_client import fill, submit

WOW = "#reactions [value=wow]"


@pytest.fixture
def pages(games):
    table, players = gather("Ada Bo")
    return [client_of(player).get(table.get_absolute_url()) for player in players]


def reload(page, **options):
    return page.client.get(page.wsgi_request.path, **options)


def test_everyone_sees_it_at_the_senders_seat_in_their_language(pages):
    ada, bo = pages
    assert text(submit(ada, "#reactions [value=thanks]"), ".own .reaction .words") == "Thanks!"
    german = reload(bo, headers={"Accept-Language": "de"})
    assert text(german, "#seat-0 .reaction .words") == "Danke!"


def test_it_is_gone_after_five_seconds(pages):
    submit(pages[0], WOW)
    wait(5)
    assert not select(reload(pages[1]), ".reaction")


def test_a_form_sent_twice_counts_once_and_is_no_error(pages):
    form = fill(pages[0], WOW)
    form.send(htmx=True)
    assert form.send(htmx=True).status_code == 204
    assert Seat.objects.get(position=0).reactions_sent == 1


def test_the_rate_is_stated_and_a_reaction_past_it_is_told_why(pages):
    assert text(pages[0], "#reactions .help") == "One reaction every 3 seconds"
    page = submit(submit(pages[0], WOW), WOW)
    assert text(page, ".notice") == "Not sent: you can send one reaction every 3 seconds."


@pytest.mark.parametrize("fields", [{"reaction": "<b>hi</b>"}, {"reaction": ""}, {"sent": "x"}])
def test_there_is_no_free_text(pages, fields):
    answer = fill(pages[0], WOW).tampered(**fields).send(htmx=True)
    assert text(answer) == "Choose one of the reactions on offer."


def test_a_bet_drawn_before_a_reaction_is_taken(pages):
    submit(pages[0], WOW)
    submit(pages[1], "#deal")
    assert Seat.objects.get(position=1).player.bets.count() == 1


def test_only_a_seated_player_has_the_button(pages, visitor):
    assert one(pages[0], "#turn #react")["popovertarget"] == "reactions"
    assert not select(visitor.get(pages[0].wsgi_request.path), "#react")
