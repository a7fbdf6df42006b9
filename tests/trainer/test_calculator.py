import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.coach import insurance_value, move_values
from tables.coach.notation import parse_cards
from tables.engine import PRESETS
from tables.web import analysis_limit
from tests.helpers import play_round
from tests.markup import attributes, cards, figures, one, select, text, texts
from tests.web_client import submit


@pytest.fixture
def ask(visitor):
    def get(game="classic", **query):
        return visitor.get("/calculator/", {"game": game, **query})

    return get


def tap(page, *keys):
    for key in keys:
        page = submit(page, key if key[0] in "#[" else f"#key-{key}")
    return page


def address(page):
    return page.wsgi_request.get_full_path().removeprefix("/calculator/?game=classic")


def values(page, section="#moves"):
    """Per unit bet, by move."""
    return {
        row["data-move"]: float(text(row, "dd").split("%")[0].replace("−", "-")) / 100
        for row in select(page, f"{section} [data-move]")
    }


def test_an_empty_page_invites_with_hands_that_have_an_answer(visitor):
    page = visitor.get("/calculator/")
    assert text(page, "#verdict") == "Tap your cards."
    examples = attributes(page, "#examples a", "href")
    best = [text(visitor.get(href), "#verdict strong") for href in examples]
    assert best == ["Surrender", "Hit", "Split"]


def test_a_visitor_leaves_no_trace(ask, visitor):
    with CaptureQueriesContext(connection) as queries:
        ask(hand="T6", upcard="T")
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert "sessionid" not in visitor.cookies


def test_each_move_has_its_value_for_the_cards_seen(ask):
    page = ask("casino", hand="10 6", upcard="K", seen="20x5, 4 4")
    hand, (upcard,), seen = map(parse_cards, ("T6", "K", "5" * 20 + "44"))
    expected = move_values(PRESETS["casino"], hand, upcard, seen)
    assert values(page) == pytest.approx(expected, abs=5.1e-5)
    assert texts(page, ".counted") == ["Remove 4 ×2", "Remove 5 ×20"]


def test_insurance_pays_in_a_shoe_rich_in_tens(ask):
    page = ask("casino", hand="98", upcard="A", seen="24x2 24x3")
    expected = insurance_value(PRESETS["casino"], parse_cards("98"), parse_cards("24x2 24x3"))
    assert values(page, "#insurance")["insure"] == pytest.approx(expected, abs=5.1e-5)
    assert text(page, "#verdict").startswith("Insure, then")


@pytest.mark.parametrize(
    "query",
    [
        {"hand": "T8", "upcard": "7"},
        {"hand": "T8", "upcard": "A", "no_hole_card": "yes", "dealer_wins_ties": "yes"},
        {"game": "skat", "hand": "T8", "upcard": "K"},
    ],
)
def test_the_dealers_totals_add_up_to_the_value_of_standing(ask, query):
    page = ask(**query, seen="9")
    win, push, lose = (
        sum(float(chance[:-1]) for chance in texts(page, f".totals .{outcome} dd")) / 100
        for outcome in ("win", "push", "lose")
    )
    assert win + push + lose == pytest.approx(1, abs=0.003)
    assert win - lose == pytest.approx(values(page)["stand"], abs=0.003)


def test_a_dealer_can_have_blackjack_only_with_no_hole_card(ask):
    assert "Blackjack" not in figures(ask(hand="T8", upcard="A"), ".totals")
    page = ask(hand="T8", upcard="A", seen="9", no_hole_card="yes")
    assert figures(page, ".totals")["Blackjack"] == "31.2%"  # 15 tens among 48 cards.


def test_the_page_says_when_discards_are_counted_in(ask):
    nearly_all = " ".join(f"4x{rank}" for rank in "A2345789JQK")
    assert select(ask(hand="T6", upcard="6", seen=nearly_all + " T T T"), "#discards")
    assert not select(ask(hand="T6", upcard="6", seen="5"), "#discards")


@pytest.mark.parametrize(
    ("keys", "query"),
    [
        ("5 5", "&hand=T6&upcard=9&seen=55"),
        ("undo undo 7 8", "&hand=T7&upcard=8"),
        ("#choose-hand 3", "&hand=T63&upcard=9&to=hand"),
        ("#choose-upcard 8 5", "&hand=T6&upcard=8&seen=5"),
        ("[value='hand:T'] A", "&hand=6A&upcard=9"),
        ("5 clear", "&seen=5"),
        ("5 #clear-seen", "&hand=T6&upcard=9"),
    ],
)
def test_the_keys_lead_to_a_plain_address_without_javascript(ask, keys, query):
    assert address(tap(ask(hand="T6", upcard="9"), *keys.split())) == query


def test_the_address_holds_only_the_rules_that_differ_from_the_game(ask):
    page = submit(ask(hand="T6", upcard="T", seen="5"), "#rule-choices button", surrender="yes")
    assert address(page) == "&surrender=yes&hand=T6&upcard=T&seen=5"
    assert text(page, "#verdict strong") == "Surrender"


def test_skat_has_its_own_keys(ask):
    assert attributes(ask("skat"), "[name=add]", "value") == list("A789TJQK")


@pytest.mark.parametrize(
    "hand", ["10-6", " t, 6 ", "１０ ６", "10♥\ufe0f 6♣", "Zehn und Sechs", "ten of hearts, six"]
)
def test_typed_cards_equal_tapped_ones(ask, hand):
    assert address(submit(ask(), "#calculator", hand=hand, upcard="10")) == "&hand=T6&upcard=T"


@pytest.mark.parametrize(
    ("query", "english", "german"),
    [
        ({"hand": "T T 5"}, "bust with 25", "mit 25 überkauft"),
        ({"hand": "T"}, "at least two cards", "mindestens zwei Karten"),
        ({"seen": "4x6"}, "5 × 6 in all, but 1 deck has only 4", "5 × 6"),
        ({"seen": "16xT"}, "17 × 10/J/Q/K", "17 × 10/B/D/K"),
        ({"seen": "5xK"}, "5 × K in all, but 1 deck has only 4", "5 × K"),
        ({"hand": "Q Q", "upcard": "Q", "seen": "Q Q"}, "5 × Q", "5 × D"),
        ({"seen": "9xJ", "decks": "2"}, "9 × J in all, but 2 decks have only 8", "9 × B"),
        ({"game": "skat"}, "Skat pack has no 6", "keine 6"),
        ({"hand": "T <b>"}, "“<B>” is no card", "keine Karte"),
        ({"hand": "T \0"}, "is no card", "keine Karte"),
        ({"upcard": "5 5"}, "reads as 2", "eine Karte"),
        ({"seen": "5" * 3001}, "too long", "zu lang"),
        ({"seen": "999x5"}, "at most 416 cards", "416 Karten"),
        ({"decks": "9"}, "Decks: “9” is not one of the choices", "„9“"),
        ({"game": "poker"}, "no game “poker”", "kein Spiel „poker“"),
    ],
)
def test_an_impossible_question_gets_its_cause(ask, visitor, query, english, german):
    query = {"hand": "T 6", "upcard": "9"} | query
    assert english in text(ask(**query), "#verdict")
    visitor.cookies["django_language"] = "de"
    assert german in text(ask(**query), "#verdict")


def test_text_that_is_no_card_stays_to_be_mended(ask):
    page = submit(ask(), "#calculator", hand="10 6", upcard="x")
    assert one(page, "[name=upcard]")["value"] == "x"
    assert cards(page) == ["TS", "6H"]


def test_keys_and_bets_that_make_no_sense_are_left_out(ask):
    page = ask(hand="T6", upcard="9", to="x", bet="1e999", moves="fly")
    assert values(page) == values(ask(hand="T6", upcard="9"))


def test_a_link_may_leave_only_a_move_that_no_chart_has(ask):
    assert list(values(ask(hand="23", upcard="9", moves="stand"))) == ["stand"]
    assert list(values(ask("casino", hand="23", upcard="9", moves="double"))) == ["double"]


def test_a_move_that_beats_the_charts_says_that_both_are_right(ask):
    page = ask(hand="T3", upcard="2")
    assert text(page, "#verdict strong") == "Hit"
    assert "beats the chart’s “Stand”" in text(page, ".chart-note")
    assert text(page, ".chart-note").endswith("Both count as right.")
    assert not select(ask(hand="94", upcard="2"), ".chart-note")


def test_a_ten_stands_for_any_card_worth_ten(ask):
    as_tens = ask(hand="T6", upcard="9", seen="12xT")
    assert values(as_tens) == values(ask(hand="T6", upcard="9", seen="4xJ 4xQ 4xK")) != {}


def test_the_limit_on_analyses_holds_here(ask, monkeypatch):
    monkeypatch.setattr(analysis_limit, "MOST_ANALYSES", 0)
    assert ask(hand="T6", upcard="9", decks="3").status_code == 429


def test_each_decision_in_a_shoe_links_to_the_values_of_its_review(player, owner, visitor):
    play_round(player, "5 5 4 5 5 6 4", "hit hit stand", slug="shoe")
    round_ = play_round(player, "8 9 8 T 7 2 3", "split stand hit stand", bet=25_00, slug="shoe")
    decisions = select(owner.get(f"/rounds/{round_.pk}/"), "#review details")
    assert len(decisions) == 4
    for decision in decisions:
        page = visitor.get(one(decision, "a")["href"])
        assert texts(page, "#moves dd small") == texts(decision, ".hint dd")
