"""Each right does its job alone, by the links and buttons that its holder is shown."""

import pytest

from tables.admin.rights import RIGHTS
from tables.models import HouseRules, Player, Transfer
from tests.helpers import balance, play_round
from tests.markup import attributes, text
from tests.web_client import submit

from .helpers import find_jurgen, first_row, follow


def test_view_player_finds_a_player(clerk_with, player):
    assert text(find_jurgen(clerk_with("view_player")), "#content h1") == "Jürgen"


def test_change_player_suspends(clerk_with, player):
    submit(find_jurgen(clerk_with("change_player")), ".tools .danger")
    assert not Player.objects.get(pk=player.pk).is_active


def test_add_transfer_credits(clerk_with, player):
    page = follow(find_jurgen(clerk_with("add_transfer")), "Credit or debit")
    submit(page, "form.action", amount="7", reason="Prize")
    assert balance(player) == 107_00


@pytest.mark.parametrize(
    ("right", "label", "field", "shown"),
    [
        ("view_account", "Accounts", "in_euros", "€110.00"),
        ("view_transfer", "Transfers", "change", "+€20.00"),
        ("view_bet", "Bets", "winnings", "+€10.00"),
    ],
)
def test_a_right_to_see_opens_a_row(clerk_with, player, right, label, field, shown):
    play_round(player)
    page = submit(follow(clerk_with(right).get("/admin/"), label), "[role=search]", q="Jürgen")
    assert text(first_row(page), f".field-{field} .readonly") == shown


def games_list(client):
    return client.get(attributes(client.get("/admin/"), ".model-houserules th a", "href")[0])


def test_add_houserules_copies_a_game(clerk_with):
    page = follow(games_list(clerk_with("add_houserules")), "Copy")
    submit(page, "[name=_save]", name="Club", slug="club")
    assert HouseRules.objects.filter(slug="club").exists()


def test_add_houserules_reads_the_limits_in_euros(clerk_with):
    assert "€" in text(first_row(games_list(clerk_with("add_houserules"))), ".field-limits")


def test_change_houserules_retires_a_game(clerk_with):
    submit(first_row(games_list(clerk_with("change_houserules"))), "[name=_save]", retired="on")
    assert HouseRules.objects.filter(retired=True).count() == 1


@pytest.mark.parametrize("right", RIGHTS)
def test_no_link_leads_to_a_refusal(clerk_with, player, right):
    play_round(player)
    client, found = clerk_with(right), ["/admin/"]
    for address in found:
        page = client.get(address)
        assert page.status_code == 200, address
        links = attributes(page, "#content a[href^='/admin/']", "href")
        found += [link for link in dict.fromkeys(links) if link not in found]
    assert len(found) > 2


def test_what_is_not_there_yet_is_a_dash(staff, player):
    bet = play_round(player, moves="").bets.get()
    page = staff.get(f"/admin/tables/bet/{bet.pk}/change/")
    assert text(page, ".field-winnings .readonly") == "-"
    assert text(page, ".field-balance .readonly") == "-"


def test_a_missing_author_is_a_dash_too(clerk_with):
    address = f"/admin/tables/transfer/{Transfer.objects.get().pk}/change/"
    assert "None" not in text(clerk_with("view_transfer").get(address))
