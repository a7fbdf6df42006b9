import pytest

from tables.engine import Card
from tables.models import Bet
from tests.clock import wait
from tests.helpers import (
    balance,
    open_round,
    play_round,
    rig,
    set_balance,
)
from tests.markup import cards, figures, links, one, text
from tests.web_client import HTMX, Sitting, fill, hook, offered


@pytest.fixture
def at(owner, player):
    return Sitting(owner, player)


def test_play_leads_to_the_same_own_table_each_time(owner, at):
    assert owner.get("/play/classic/").url == owner.get("/play/classic/").url == at.url


def test_a_round_is_bet_played_and_paid(at):
    assert hook(at.get(), "state") == "betting"
    assert offered(at.get()) == {"deal"}
    dealt = at.deal("KS QH TD 9C")
    assert hook(dealt, "state") == "playing"
    assert hook(dealt, "balance") == "9000"
    assert offered(dealt) == {"hit", "stand"}
    assert "<html" not in dealt.text
    ended = at.press("stand")
    assert hook(ended, "state") == "betting"
    assert hook(ended, "balance") == "11000"
    assert "You win €10" in text(ended)
    assert "played" not in text(ended, "#bar")
    assert one(ended, "#bet")["value"] == "10"
    assert cards(at.get()) == ["QH", "9C", "KS", "TD"]


def test_a_fragment_carries_a_token_for_the_next_move(at):
    assert "You win €10" in text(fill(at.deal(), "#stand").send(htmx=True))


def test_a_move_with_a_wrong_token_is_refused(at):
    at.deal()
    assert at.form("stand").tampered(csrfmiddlewaretoken="x" * 64).send().status_code == 403
    assert hook(at.get(), "state") == "playing"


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
    assert cause in text(page, "#bet-error")
    assert one(page, "#bet")["value"] == typed
    assert (balance(player), Bet.objects.count()) == (10000, 0)


def test_a_resent_form_changes_nothing(at, player):
    rig(at.table, "2 T 2 T 2")
    bet = at.form("deal", bet="10")
    bet.send(htmx=True)
    assert "already moved on" in text(bet.send(htmx=True))
    hit = at.form("hit")
    hit.send(htmx=True)
    again = hit.send(htmx=True)
    assert "already moved on" in text(again)
    assert len(cards(again)) == 4
    stand = at.form("stand")
    paid = hook(stand.send(htmx=True), "balance")
    assert [hook(form.send(htmx=True), "balance") for form in (stand, bet, hit)] == [paid] * 3
    assert Bet.objects.count() == 1


def test_without_javascript_a_post_redirects_and_a_notice_follows(at):
    rig(at.table, "T T T 9")
    bet = at.form("deal", bet="10")
    assert bet.send().url == at.url
    assert "already moved on" in text(bet.send(follow=True))


def test_an_open_round_shows_neither_hole_card_nor_seed(at):
    responses = [at.deal("TS KD 6C 9H"), at.get()]
    round_ = open_round(at.table)
    responses.append(at.client.get(round_.get_absolute_url(), follow=True))
    for response in responses:
        assert cards(response) == ["KD", "TS", "6C"]
        assert "19" not in text(response, "#felt")
        for secret in (round_.server_seed, '"9H"', str(Card.from_code("9H"))):
            assert secret not in response.text
        assert response["Cache-Control"] == "no-store"


@pytest.mark.parametrize("fields", [{"move": "fly"}, {"round": "x"}, {"step": "\0"}])
def test_a_mangled_form_is_a_bad_request(at, fields):
    at.deal()
    assert at.send_unoffered(**{"move": "hit"} | fields).status_code == 400


def test_a_move_that_the_rules_lack_is_refused(at):
    at.deal()
    assert "not open to this hand" in text(at.send_unoffered(move="double"))


def test_game_over_leads_to_one_new_game(at, player):
    set_balance(player, 50)
    assert hook(at.get(), "state") == "game-over"
    form = at.form("new-game")
    assert [hook(form.send(htmx=True), "balance") for _ in range(2)] == ["10000"] * 2
    assert hook(at.get(), "state") == "betting"


def test_a_new_game_does_not_offer_the_bet_that_lost_everything(at, player):
    play_round(player, "T T 9 T", bet=100_00)
    assert one(at.press("new-game"), "#bet")["value"] == "5"
    assert one(at.get(), "#bet")["value"] == "5"
    play_round(player, "T T T T", bet=20_00)
    assert one(at.get(), "#bet")["value"] == "20"


def test_with_a_stake_elsewhere_the_game_is_not_over(at, player):
    set_balance(player, 500)
    elsewhere = play_round(player, "T T", "", bet=500, slug="17-und-4").table
    assert hook(at.get(), "state") == "betting"
    assert elsewhere.get_absolute_url() in links(at.get())


def test_leaving_sums_up_this_sitting_alone(at, player):
    play_round(player)
    play_round(player)
    for _ in range(2):
        summary = figures(at.leave())
        assert summary["Rounds played"] == "2"
        assert summary["Money won"] == "+€20.00"
    play_round(player, "T T 9 T", bet=500)
    summary = figures(at.leave())
    assert summary["Rounds played"] == "1"
    assert summary["Money lost"] == "−€5.00"


def test_a_long_break_starts_a_new_sitting(at, player):
    play_round(player)
    wait(24 * 3600)
    assert figures(at.leave())["Rounds played"] == "0"
    play_round(player)
    assert figures(at.leave())["Rounds played"] == "1"


def test_in_german(at):
    at.client.cookies["django_language"] = "de"
    page = at.deal("AH T T T", bet="5")
    for words in ("Du gewinnst 7,50 €", "107,50 €", "Nächste Runde"):
        assert words in text(page)
    assert one(page, "[data-card=AH]")["aria-label"] == "Herz-Ass"


@pytest.mark.parametrize("action", ["", "leave/", "new-game/"])
def test_an_own_table_is_closed_to_others(at, stranger, visitor, action):
    form = {"round": open_round(at.table).pk, "move": "deal", "bet": "5", "key": "0" * 32}
    assert stranger.post(at.url + action, form).status_code == 404
    assert visitor.post(at.url + action, form).url.startswith("/login/")
    assert visitor.post(at.url + action, form, headers=HTMX)["HX-Redirect"].startswith("/login/")
    assert stranger.get(at.url).status_code == 404
    assert not Bet.objects.exists()


def test_the_next_round_never_stakes_another_amount_unasked(at, player):
    play_round(player, "T T 9 T", bet=6000)
    assert one(at.get(), "#bet")["value"] == "60"


def test_a_round_finished_after_coming_back_counts_in_the_new_sitting(at, player):
    at.deal()
    assert "Your stake of €10 is still in play" in text(at.leave())
    at.press("stand")
    play_round(player)
    assert figures(at.leave())["Rounds played"] == "2"
