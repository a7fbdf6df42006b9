import re
from datetime import timedelta

import pytest
from django.db.models import F

from tables.models import Bet, Round, Seat
from tests.helpers import balance, play_round, rig, set_balance

from .table_client import HTMX, Sitting, hidden_fields, hook, offered, text


@pytest.fixture
def at(owner, player):
    return Sitting(owner, player)


def test_play_leads_to_the_same_own_table_each_time(owner, at):
    assert owner.get("/play/classic/").url == owner.get("/play/classic/").url == at.url


def test_a_round_is_bet_played_and_paid(at):
    assert (hook(at.get(), "state"), offered(at.get())) == ("betting", {"deal"})
    dealt = at.deal()
    assert (hook(dealt, "state"), hook(dealt, "balance")) == ("playing", "9000")
    assert offered(dealt) == {"hit", "stand"}
    assert "<html" not in text(dealt)
    ended = at.move("stand")
    assert (hook(ended, "state"), hook(ended, "balance")) == ("betting", "11000")
    assert "You win €10" in text(ended)
    assert "1 round played" in text(ended)
    assert 'name="bet" value="10"' in text(ended)
    assert text(at.get()).count("data-card=") == 4


@pytest.mark.parametrize(
    ("slug", "ranks", "moves", "words"),
    [
        ("17-und-4", "T T T T", "hit stand", "A tie goes to the bank"),
        ("17-und-4", "T T 5 T", "stand", "The bank must draw on 15"),
        ("17-und-4", "T T T 6", "hit stand", "The bank must stand on 16"),
        ("17-und-4", "A T A", "hit", "two are 22"),
        ("classic", "A T T T", "", "Blackjack! You win €7.50"),
        ("classic", "T T T A", "", "The dealer has blackjack"),
        ("classic", "A T 6 T", "", "soft 17"),
    ],
)
def test_the_table_says_why(owner, player, slug, ranks, moves, words):
    play_round(player, ranks, moves, bet=500, slug=slug)
    assert words in text(Sitting(owner, player, slug).get())


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(
    ("typed", "cents"),
    [
        ("5", 500),
        ("5,50", 550),
        ("5.5", 550),
        (" 5 € ", 500),
        ("€5", 500),
        ("5,-", 500),
        ("EUR 5", 500),
    ],
)
def test_bets_as_people_type_them(at, language, typed, cents):
    at.client.cookies["django_language"] = language
    assert hook(at.deal(bet=typed), "balance") == str(10000 - cents)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Enter an amount"),
        ("0", "more than zero"),
        ("-5", "negative"),
        ("NaN", "not an amount"),
        ("1e3", "not an amount"),
        ("5.25", "steps of €0.50"),
        ("0.50", "minimum bet here is €1"),
        ("501", "maximum bet here is €500"),
        ("101", "only €100.00"),
        ("1.000", "two ways"),
        ("<b>", "not an amount"),
    ],
)
def test_a_bad_bet_gets_its_cause_at_the_field(at, player, typed, cause):
    page = at.deal(bet=typed)
    assert cause in re.search(r'id="bet-error".*?</p>', text(page))[0]
    assert f'name="bet" value="{typed}"' in text(page)
    assert (balance(player), Bet.objects.count()) == (10000, 0)


def test_a_resent_form_changes_nothing(at, player):
    rig(at.table, "2 T 2 T")
    bet = at.form("deal", bet="10")
    at.send(bet)
    assert "already moved on" in text(at.send(bet))
    hit = at.form("hit")
    at.send(hit)
    again = at.send(hit)
    assert "already moved on" in text(again)
    assert text(again).count("data-card=") == 4
    stand = at.form("stand")
    paid = hook(at.send(stand), "balance")
    assert [hook(at.send(form), "balance") for form in (stand, bet, hit)] == [paid] * 3
    assert Bet.objects.count() == 1


def test_without_javascript_a_post_redirects_and_a_notice_follows(at):
    bet = at.form("deal", bet="10")
    assert at.client.post(at.url, bet).url == at.url
    assert "already moved on" in text(at.client.post(at.url, bet, follow=True))


def test_an_open_round_shows_neither_hole_card_nor_seed(at):
    responses = [at.deal("T T 6 9"), at.get()]
    round_ = Round.objects.get()
    responses.append(at.client.get(round_.get_absolute_url(), follow=True))
    hole = round_.replay().dealer.hand.cards[1]
    for response in responses:
        assert text(response).count("data-card=") == 3
        for secret in (round_.server_seed, f'"{hole.code}"', str(hole), ">19<"):
            assert secret not in text(response)
        assert response["Cache-Control"] == "no-store"


@pytest.mark.parametrize("fields", [{"move": "fly"}, {"round": "x"}, {"step": "\0"}])
def test_a_mangled_form_is_a_bad_request(at, fields):
    at.deal()
    assert at.send(at.form("hit") | fields).status_code == 400


def test_a_move_that_the_rules_lack_is_refused(at):
    at.deal()
    assert "not open to this hand" in text(at.move("double"))


def test_game_over_leads_to_one_new_game(at, player):
    set_balance(player, 50)
    assert hook(at.get(), "state") == "game-over"
    form = hidden_fields(at.get())
    assert [hook(at.send(form, "new-game/"), "balance") for _ in range(2)] == ["10000"] * 2
    assert hook(at.get(), "state") == "betting"


def test_with_a_stake_elsewhere_the_game_is_not_over(at, player):
    set_balance(player, 500)
    elsewhere = play_round(player, "T T", "", bet=500, slug="17-und-4").table
    assert hook(at.get(), "state") == "betting"
    assert elsewhere.get_absolute_url() in text(at.get())


def test_leaving_sums_up_this_sitting_alone(at, player):
    def leave():
        return at.client.post(at.url + "leave/", follow=True).context["totals"]

    play_round(player)
    play_round(player)
    assert [(totals["rounds"], totals["net"]) for totals in (leave(), leave())] == [(2, 2000)] * 2
    play_round(player, "T T 9 T", bet=500)
    assert (leave()["rounds"], leave()["net"]) == (1, -500)


def test_a_long_break_starts_a_new_sitting(at, player):
    play_round(player)
    for model, field in ((Round, "finished_at"), (Bet, "placed_at"), (Seat, "since")):
        model.objects.update(**{field: F(field) - timedelta(days=1)})
    assert at.client.post(at.url + "leave/", follow=True).context["totals"]["rounds"] == 0
    play_round(player)
    assert at.client.post(at.url + "leave/", follow=True).context["totals"]["rounds"] == 1


def test_in_german(at):
    at.client.cookies["django_language"] = "de"
    page = text(at.deal("A T T T", bet="5"))
    for words in ("Du gewinnst 7,50 €", "107,50 €", "-Ass", "Nächste Runde"):
        assert words in page


@pytest.mark.parametrize("action", ["", "leave/", "new-game/"])
def test_an_own_table_is_closed_to_others(at, stranger, visitor, action):
    form = at.form("deal", bet="5", key="0" * 32)
    assert stranger.post(at.url + action, form).status_code == 404
    assert visitor.post(at.url + action, form).url.startswith("/login/")
    assert visitor.post(at.url + action, form, headers=HTMX)["HX-Redirect"].startswith("/login/")
    assert stranger.get(at.url).status_code == 404
    assert not Bet.objects.exists()


def test_the_next_round_never_stakes_another_amount_unasked(at, player):
    play_round(player, "T T 9 T", bet=6000)
    assert 'name="bet" value="60"' in text(at.get())


def test_a_round_finished_after_coming_back_counts_in_the_new_sitting(at, player):
    at.deal()
    assert at.client.post(at.url + "leave/", follow=True).context["in_play"] == 1000
    at.move("stand")
    play_round(player)
    assert at.client.post(at.url + "leave/", follow=True).context["totals"]["rounds"] == 2
