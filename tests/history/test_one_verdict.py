"""The table, the review, the statistics and "My mistakes" agree about every move."""

import pytest

from tables.coach.review import Situation
from tables.models import HouseRules, Mistake, Player
from tests.conftest import client_of
from tests.helpers import move, play_round, set_balance, set_coach
from tests.markup import attributes, figures, links, one, rows, select, text, texts
from tests.play.shared_table import deal, gather
from tests.web_client import Sitting, offered, submit

STATISTICS = "/games/casino/statistics/"
MY_MISTAKES = "/games/casino/practice/?drill=mistakes"
TWELVE_AGAINST_FOUR = "T 4 2 T 9"  # The chart stands, though these very cards do better to hit.
ELEVEN_AGAINST_SIX = "6 6 5 T 9 9"
SIXTEEN_AGAINST_TEN = "T T 6 T"


@pytest.fixture
def at(owner, player):
    return Sitting(owner, player, "casino")


def review_of(client, player):
    return texts(client.get(player.bets.get().round.get_absolute_url()), "#review .verdict")


def moves_counted(player):
    shown = figures(client_of(player).get(STATISTICS))
    return [name for name in ("On your own", "With a hint") if shown[name] != "–"]


@pytest.fixture
def graded_strictly(player, monkeypatch):
    """10 and 2 against 4, stored as the released version did: only the very best was right."""
    with monkeypatch.context() as patch:
        patch.setattr(Situation, "judge", lambda self, move: (self.best, self.gap(move)))
        play_round(player, TWELVE_AGAINST_FOUR, slug="casino")
    return Mistake.objects.get()


def test_the_charts_move_is_right_on_every_page(at, owner, player):
    at.deal(TWELVE_AGAINST_FOUR)
    assert "was better" not in text(at.press("stand"))
    assert review_of(owner, player) == ["Right by the chart."]
    assert figures(owner.get(STATISTICS))["On your own"] == "100.0% of 1 move"
    assert "no mistake" in text(owner.get(STATISTICS), "#mistakes")
    assert "no mistake" in text(owner.get(MY_MISTAKES))


def test_an_old_grade_against_the_chart_stays_but_is_not_listed(graded_strictly, owner, player):
    page = owner.get(STATISTICS)
    assert rows(page, ".mistakes") == []
    assert "1 older move follows the chart, so it is right" in text(page, "#mistakes")
    assert review_of(owner, player) == ["Right by the chart."]
    assert owner.get(f"{STATISTICS}{graded_strictly.pk}/").url == STATISTICS
    assert player.bets.get().mistake_cost == graded_strictly.cost


def test_a_double_that_could_not_be_paid_is_missed_on_no_page(at, owner, player):
    set_balance(player, 105_00)
    at.deal(ELEVEN_AGAINST_SIX, bet="60")
    assert "was better" not in text(at.press("hit"))
    at.press("stand")
    assert review_of(owner, player) == ["The best move."] * 2
    assert "no mistake" in text(owner.get(STATISTICS), "#mistakes")


def test_with_a_short_balance_every_page_names_the_same_best_move(at, owner, player):
    set_balance(player, 105_00)
    at.deal(ELEVEN_AGAINST_SIX, bet="60")
    assert "“Hit” was better" in text(at.press("stand"))
    assert review_of(owner, player)[0].startswith("“Hit” was best")
    assert "chose “Stand”, but “Hit” was right" in text(owner.get(STATISTICS), "#mistakes")
    question = owner.get(MY_MISTAKES)
    assert "double" not in offered(question)
    assert "“Hit” is right" in text(submit(question, "#hit"))


def test_values_seen_stay_seen_when_the_coach_is_switched_off_at_another_table(at, owner, player):
    at.set_coach("always")
    at.deal()
    Sitting(owner, player, "classic").set_coach("off")
    at.press("stand")
    assert moves_counted(player) == ["With a hint"]


@pytest.mark.parametrize("mode", ["off", "mistakes"])
def test_a_glance_on_a_second_device_is_a_hint(at, player, mode):
    at.deal()
    phone = Sitting(client_of(player), player, "casino")
    assert select(phone.set_coach("always"), ".hint")
    phone.set_coach(mode)
    at.press("stand")
    assert moves_counted(player) == ["With a hint"]


def test_a_deal_that_overlaps_the_switch_shows_no_values_for_free(at, player):
    set_coach(player, "always")
    set_coach(Player.objects.get(pk=player.pk), "off")  # The deal has read the player already.
    play_round(player, moves="", slug="casino")
    at.press("stand")
    assert moves_counted(player) == ["With a hint"]


def test_at_a_shared_table_only_who_has_seen_values_is_hinted(games):
    table, (ada, bo, cy) = gather()
    for each in (bo, cy):
        set_coach(each, "always")
    deal(table, [ada, bo, cy])
    move(table, ada, "stand")
    for each in (bo, cy):  # It is Bo's turn, so Cy has seen nothing.
        Sitting(client_of(each), each, "classic").set_coach("off")
    for each in (bo, cy):
        each.refresh_from_db()
        move(table, each, "stand")
    assert moves_counted(ada) == ["On your own"]
    assert moves_counted(bo) == ["With a hint"]
    assert moves_counted(cy) == ["On your own"]


def test_the_statistics_page_through_every_kind_of_mistake(owner, player):
    hands = [(card, upcard) for card in "2345" for upcard in "789T"]
    for card, upcard in hands:
        play_round(player, f"T {upcard} {card} T", bet=100, slug="casino")
    first = owner.get(STATISTICS)
    second = owner.get(STATISTICS + one(first, "[rel=next]")["href"])
    spots = [spot for page in (first, second) for spot in texts(page, ".mistakes a:first-child")]
    assert len(set(spots)) == len(spots) == len(hands)
    assert rows(owner.get(STATISTICS, {"page": "x"})) == rows(first)


def test_a_kind_of_mistake_links_to_each_of_its_rounds(owner, player):
    two_cards = play_round(player, "T 7 4 T", slug="casino")
    play_round(player, "T 8 4 T", bet=100, slug="casino")
    three_cards = play_round(player, "T 7 2 T 2", moves="hit stand", slug="casino")
    reviews = [f"{each.get_absolute_url()}#review" for each in (three_cards, two_cards)]
    kind, last_round = attributes(owner.get(STATISTICS), ".mistakes tr:first-child a", "href")
    assert last_round == reviews[0]
    assert attributes(owner.get(kind), "tbody a", "href") == reviews


@pytest.mark.parametrize("state", ["retired", "unlisted"])
def test_the_statistics_link_to_every_game_played(owner, player, state):
    play_round(player, SIXTEEN_AGAINST_TEN, slug="casino")
    HouseRules.objects.filter(slug="casino").update(**{state: True})
    assert STATISTICS in links(owner.get("/games/classic/statistics/"))
    assert "Hard 16 against 10" in text(owner.get(STATISTICS), "#mistakes")


@pytest.mark.parametrize("page", ["statistics", "progress"])
def test_no_hand_of_17_and_4_is_called_hard(owner, player, page):
    play_round(player, "5 T 4 T", moves="hit stand", bet=500, slug="17-und-4")
    words = text(owner.get(f"/games/17-und-4/{page}/"))
    assert "9 against 10" in words
    assert "Hard 9" not in words
