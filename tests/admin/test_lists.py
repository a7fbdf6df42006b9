import pytest
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.models import Bet, Transfer
from tests.helpers import (
    move,
    new_player,
    play_round,
    set_balance,
)
from tests.markup import one, select, text

LISTS = [f"/admin/tables/{name}/" for name in ("player", "account", "transfer", "bet")]


def rows(response):
    return list(response.context["cl"].result_list)


def test_the_overview_shows_the_banks_balance(staff, player):
    play_round(player)
    assert "€9,999,790.00" in text(staff.get("/admin/"))
    assert "9.999.790,00 €" in text(staff.get("/admin/", headers={"accept-language": "de"}))


@pytest.mark.parametrize("address", LISTS)
def test_search_ignores_letter_case(staff, player, other, address):
    play_round(player), play_round(other)
    page = text(staff.get(address, {"q": " JÜRGEN "}), "#result_list")
    assert "Jürgen" in page
    assert "李明" not in page


def test_a_name_with_an_apostrophe_is_found(staff):
    wanted = new_player("Pat O'Brien")
    assert rows(staff.get(LISTS[0], {"q": "pat o’bri"})) == [wanted]


def test_a_round_is_found_by_its_id(staff, player):
    round_, _ = play_round(player), play_round(player)
    assert rows(staff.get(LISTS[3], {"q": round_.pk})) == list(round_.bets.all())


def test_a_statement_is_one_players_in_euros(staff, player, other):
    play_round(player)
    response = staff.get(LISTS[2], {"account": player.account.pk})
    assert [row.kind for row in rows(response)] == ["payout", "bet", "welcome"]
    assert "−€10.00" in text(response)


def test_seed_and_hole_card_appear_only_when_the_round_has_finished(staff, player):
    round_ = play_round(player, "T T T 9H", moves="")
    hole = "9♥"

    def pages():
        details = [f"{LISTS[3]}{Bet.objects.get().pk}/", f"{LISTS[0]}{player.account.pk}/"]
        details.append(f"{LISTS[2]}{Transfer.objects.latest('pk').pk}/")
        return "".join(staff.get(page, follow=True).text for page in LISTS + details)

    assert [secret in pages() for secret in (round_.server_seed, hole)] == [False, False]
    move(round_.table, player, "stand")
    assert [secret in pages() for secret in (round_.server_seed, hole)] == [True, True]


def secret_paths(model, depth=3):
    for field in model._meta.get_fields():
        if field.name in ("password", "server_seed"):
            yield field.name
        elif field.related_model and depth:
            yield from (f"{field.name}__{p}" for p in secret_paths(field.related_model, depth - 1))


def test_no_list_filters_by_a_secret(rf):
    tried = [
        page.lookup_allowed(f"{path}__startswith", "a", rf.get("/"))
        for model, page in admin.site._registry.items()
        for path in secret_paths(model)
    ]
    assert set(tried) == {False}


@pytest.mark.parametrize("address", LISTS)
def test_search_matches_no_secret(staff, boss, address):
    round_ = play_round(boss, moves="")
    for secret in (round_.server_seed, round_.server_seed[:32], boss.password):
        assert rows(staff.get(address, {"q": secret})) == []
    assert staff.get(address, {"_to_field": "password"}).status_code == 400
    assert staff.get(address, {"password__startswith": "m"}).status_code == 400


@pytest.mark.parametrize("address", LISTS)
def test_every_offered_filter_and_order_works(staff, player, address):
    play_round(player)
    changelist = staff.get(address).context["cl"]
    queries = [c["query_string"] for f in changelist.filter_specs for c in f.choices(changelist)]
    for query in queries + [f"?o={column}" for column in range(9)]:
        assert staff.get(address + query).status_code == 200


@pytest.mark.parametrize("address", LISTS)
@pytest.mark.parametrize("value", ["\0", "9" * 30, "-1", "x", "", "²"])
def test_nonsense_in_an_address_is_no_server_error(staff, address, value):
    lookups = staff.get(address).context["cl"].model_admin.allowed_lookups
    for name in ("q", "p", "o", *lookups):
        assert staff.get(address, {name: value}).status_code in (200, 302, 400)
    for page in ("change", "history"):
        assert staff.get(f"{address}{value}/{page}/").status_code in (302, 404)


@pytest.mark.parametrize("address", LISTS)
def test_more_rows_take_no_more_queries_and_no_full_count(staff, player, address):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            staff.get(address)
        return [query["sql"] for query in captured]

    play_round(player), queries()
    few = queries()
    for name in "ABC":
        newcomer = new_player(name)
        play_round(newcomer), set_balance(newcomer, 5_00)
    assert len(queries()) == len(few)
    assert ["LIMIT 51" in sql for sql in few if "COUNT(" in sql] == [True]


def test_paging_reaches_every_row(staff, player):
    for cents in range(1, 101):
        set_balance(player, cents)
    pages = [staff.get(LISTS[2], {"account": player.account.pk, "p": page}) for page in (1, 2, 3)]
    assert [len(rows(page)) for page in pages] == [50, 50, 1]
    assert [bool(select(page, "a[rel=next]")) for page in pages] == [True, True, False]
    assert one(pages[0], "a[rel=next]")["href"] == f"?account={player.account.pk}&p=2"


def test_there_is_no_shortcut_to_an_object_on_the_site(staff):
    rounds = ContentType.objects.get(model="round")
    assert staff.get(f"/admin/r/{rounds.pk}/abc/").status_code == 404
