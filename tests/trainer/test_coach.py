from random import Random

import pytest
from django.db import connection

from tables.coach import analysis, expected_return, values
from tables.coach.drills import deal_drill
from tables.engine import PRESETS
from tables.models import Bet, HouseRules, Mistake
from tests.helpers import (
    balance,
    play_round,
    set_balance,
    set_coach,
)
from tests.markup import figures, one, rows, select, text, texts
from tests.web_client import Sitting, offered, submit

SIXTEEN_AGAINST_TEN = "T T 6 T"


@pytest.fixture
def at(owner, player):
    return Sitting(owner, player, "casino")


@pytest.fixture(autouse=True)
def _seeded_drills(monkeypatch):
    monkeypatch.setattr("tables.trainer.practice.views.random", Random(1))


def bars(page):
    return [
        (text(bar, "dt"), text(bar, "dd > span:not(.sr)"), " ".join(bar.get("class", "").split()))
        for bar in select(page, ".hint dl > div")
    ]


def test_a_hint_values_each_move_in_euros_and_says_why(at):
    assert not select(at.deal(SIXTEEN_AGAINST_TEN), ".hint")
    assert bars(at.press("hint")) == [
        ("Surrender", "−€5.00", "best"),
        ("Hit", "−€5.35", ""),
        ("Stand", "−€5.41", ""),
        ("Double", "−€10.69", ""),
    ]
    assert "On average, playing on costs more than half your bet" in text(at.get())
    at.press("surrender")
    assert Bet.objects.values_list("hinted", "hinted_right", "unaided").get() == (1, 1, 0)


def test_a_move_that_cannot_be_paid_is_neither_advised_nor_missed(at, player):
    set_balance(player, 1500)
    at.deal("8 7 8 T")
    assert [(label, style) for label, _, style in bars(at.press("hint"))][:2] == [
        ("Split", "unaffordable"),
        ("Hit", "best"),
    ]
    if offered(at.press("hit")) != {"deal"}:
        at.press("stand")
    assert not Mistake.objects.filter(best="split").exists()


@pytest.mark.parametrize(
    ("mode", "before", "after"),
    [("off", False, False), ("mistakes", False, True), ("always", True, True)],
)
def test_the_coach_speaks_as_it_is_set(at, mode, before, after):
    at.set_coach(mode)
    assert bool(select(at.deal(SIXTEEN_AGAINST_TEN), ".hint")) == before
    words = "Hard 16 against 10: “Surrender” was better. “Stand” costs €0.41 on average."
    assert (words in text(at.press("stand"))) == after
    assert Bet.objects.get().hinted == before


def test_a_split_hand_is_judged_among_its_legal_moves(at):
    at.deal("T T T T 6")
    at.press("split")
    assert [label for label, _, _ in bars(at.press("hint"))] == ["Hit", "Stand", "Double"]


def test_insuring_is_a_mistake(at):
    at.deal("T A T T")
    assert "Don’t insure. A blackjack’s chance is 30.4%" in text(at.press("hint"))
    at.press("insure")
    assert Mistake.objects.get().cost == pytest.approx(1000 * (0.5 - 1.5 * 94 / 309))


def test_nothing_is_analysed_inside_a_transaction(transactional_db, player, monkeypatch):
    seen = []
    monkeypatch.setattr(
        values,
        "analyse",
        lambda rules: seen.append(connection.in_atomic_block) or analysis.analyse(rules),
    )
    values._odds.cache_clear()
    play_round(player, "T T 2 9")  # Standing on 12 is a mistake, which has to be valued.
    assert seen == [False]


def test_the_rounds_page_reviews_each_decision_for_its_player_alone(owner, visitor, player):
    url = play_round(player, SIXTEEN_AGAINST_TEN, slug="casino").get_absolute_url()
    assert "“Surrender” was best. This cost €0.41 on average." in text(owner.get(url))
    link = one(submit(owner.get(url), "#share"), "#link")["value"]
    assert "was best" not in text(visitor.get(link))


def test_statistics_split_the_result_and_list_mistakes(owner, stranger, visitor, player):
    for ranks in (SIXTEEN_AGAINST_TEN, SIXTEEN_AGAINST_TEN, "T T T 9"):
        play_round(player, ranks, slug="casino")
    play_round(player)
    set_coach(player, "always")
    play_round(player, slug="casino")
    page = owner.get("/games/casino/statistics/")
    shown = figures(page)
    assert shown["On your own"] == "33.3% of 3 moves"
    assert shown["With a hint"] == "100.0% of 1 move"
    edge = round(4000 * expected_return(PRESETS["casino"]))
    assert shown["House edge"] == f"−€{-edge / 100:.2f}"
    assert shown["Mistakes"] == "−€0.82"
    assert shown["Luck"] == f"+€{(82 - edge) / 100:.2f}"
    assert rows(page) == [
        [
            "Hard 16 against 10 chose “Stand”, but “Surrender” was right Last in round 2",
            "2",
            "€0.82",
        ]
    ]
    assert "Play a few rounds" in text(stranger.get("/games/casino/statistics/"))
    assert visitor.get("/games/casino/statistics/").url.startswith("/login/")


@pytest.mark.parametrize(
    ("slug", "edge"), [("17-und-4", "13.03%"), ("classic", "1.93%"), ("casino", "0.33%")]
)
def test_the_rules_page_shows_edge_and_chart_to_anyone(visitor, slug, edge):
    page = visitor.get(f"/games/{slug}/")
    assert edge in text(page)
    assert "S" in texts(page, "td.stand")
    assert ("Pairs" in texts(page, "caption")) == (slug == "casino")


@pytest.mark.parametrize("drill", ["hard", "soft", "pair"])
def test_a_drill_deals_its_kind_and_explains_the_answer(visitor, drill):
    question = visitor.get("/games/casino/practice/", {"drill": drill})
    assert ("split" in offered(question)) == (drill == "pair")
    assert ("soft" in text(question, ".own .total")) == (drill == "soft")
    answers = [submit(question, f"#{move}") for move in offered(question)]
    assert {"gain", "loss"} == {one(answer, "#next-form b")["class"] for answer in answers}
    for answer in answers:
        assert text(answer, ".hint [data-say]:not(.note)").startswith(
            text(answer, ".best dt") + ". "
        )


def test_ones_own_mistakes_come_back_and_cost_nothing(owner, stranger, player):
    play_round(player, SIXTEEN_AGAINST_TEN, slug="casino")
    url = "/games/casino/practice/?drill=mistakes"
    mistake = one(owner.get(url), "[name=mistake]")["value"]
    assert "“Surrender” is right" in text(submit(owner.get(url), "#surrender"))
    assert (balance(player), Bet.objects.count()) == (9000, 1)
    assert "no mistake" in text(stranger.get(url))
    assert stranger.get(f"{url}&mistake={mistake}").status_code == 404


@pytest.mark.parametrize(
    "query", ["cards=T", "cards=T+T+T+5", "cards=,", "move=no", "mistake=1e99"]
)
def test_a_mangled_question_is_a_bad_request(visitor, query):
    assert visitor.get(f"/games/casino/practice/?{query}").status_code == 400


def test_the_admin_is_warned_of_a_game_that_favours_the_player(staff):
    assert "favours the player" not in text(staff.get("/admin/tables/houserules/"))
    game = HouseRules.objects.create(name="Kind", slug="kind", blackjack_pays="2")
    for path in ("", f"{game.pk}/change/"):
        assert "favours the player" in text(staff.get(f"/admin/tables/houserules/{path}"))


def test_switching_the_coach_off_does_not_unsee_the_values(at):
    at.set_coach("always")
    at.deal(SIXTEEN_AGAINST_TEN)
    at.set_coach("off")
    at.press("surrender")
    assert Bet.objects.values_list("hinted", "unaided").get() == (1, 0)


def test_a_hint_hides_neither_the_price_of_insurance_nor_its_loss(at):
    at.set_coach("always")
    assert "It costs €5" in text(at.deal("T A 6 7"))
    assert "Insurance loses €5" in text(at.press("insure"))


def test_the_pairs_drill_is_not_mostly_tens():
    random = Random(1)
    values = [deal_drill(PRESETS["casino"], "pair", random).cards[0].value for _ in range(100)]
    assert len(set(values)) == 10
    assert values.count(10) < 25
