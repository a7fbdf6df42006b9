import pytest
from django.contrib.auth.models import Group, Permission

from tables.models import Account, Bet, Player, Transfer
from tests.helpers import (
    new_admin,
    password_link,
    play_round,
)
from tests.markup import text
from tests.web_client import fill


def change(player):
    return f"/admin/tables/player/{player.pk}/change/"


def test_a_superuser_gives_rights_and_changes_nothing_else(staff, owner, player):
    right = Permission.objects.get(codename="view_bet")
    staff.post("/admin/auth/group/add/", {"name": "Referees", "permissions": [right.pk]})
    data = {
        "is_staff": "on",
        "groups": [Group.objects.get().pk],
        "user_permissions": [Permission.objects.get(codename="view_player").pk],
        "name": "Renamed",
    }
    staff.post(change(player), data)
    assert Player.objects.get(pk=player.pk).name == "Jürgen"
    seen = [owner.get(f"/admin/tables/{m}/").status_code for m in ("bet", "player", "account")]
    assert seen == [200, 200, 403]


def test_the_admin_is_told_when_new_staff_status_ends_a_link(staff, boss, player, visitor):
    def save(**fields):
        return text(staff.post(change(player), fields, follow=True))

    link = password_link(player, boss)
    assert "no longer works" not in save()
    assert "link for Jürgen no longer works" in save(is_staff="on")
    assert "no longer works" not in save()  # There is none left to end.
    assert "new_password1" not in visitor.get(link, follow=True).text


def test_a_superuser_must_be_staff(staff, player):
    assert "needs staff status" in text(staff.post(change(player), {"is_superuser": "on"}))


def test_a_superuser_cannot_drop_their_own_rights(staff, boss):
    assert staff.post(change(boss), {}).status_code == 403


def test_no_permission_lets_other_staff_raise_rights(clerk_with, clerk, player):
    client, group = clerk_with(but=""), Group.objects.create(name="Referees")
    data = {"is_staff": "on", "is_superuser": "on", "name": "Mine"}
    groups = ["/admin/auth/group/add/", f"/admin/auth/group/{group.pk}/change/"]
    for address in [change(player), change(clerk), *groups]:
        assert client.post(address, data).status_code == 403


@pytest.mark.parametrize("model", [Account, Transfer, Bet])
def test_not_even_a_superuser_adds_deletes_or_edits_the_books(staff, player, model):
    play_round(player)
    base, row = f"/admin/tables/{model._meta.model_name}/", model.objects.earliest("pk").pk
    before = list(model.objects.values())
    for page in ["add/", f"{row}/delete/", f"{row}/change/"]:
        assert staff.post(base + page, {"post": "yes"}).status_code == 403
    staff.post(base, {"action": "delete_selected", "_selected_action": row, "post": "yes"})
    assert list(model.objects.values()) == before


def test_money_is_shown_only_to_those_who_may_see_accounts(clerk_with, player):
    for page in ["/admin/", "/admin/tables/player/", change(player)]:
        assert "€" not in clerk_with("view_player").get(page).text
        assert "€" in text(clerk_with("view_player", "view_account").get(page))


def log_in(client, name, password):
    return fill(client.get("/admin/login/"), "#login-form", username=name, password=password).send()


def test_the_login_takes_any_letter_case(visitor):
    new_admin("Jürgen", "a long passphrase")
    log_in(visitor, "JÜRGEN", "a long passphrase")
    assert visitor.get("/admin/").status_code == 200


def test_wrong_passwords_add_up_over_all_spellings(visitor, boss):
    for name in ["boss", "BOSS"] * 5:
        log_in(visitor, name, "wrong")
    assert log_in(visitor, "Boss", "a long passphrase").status_code == 429


@pytest.mark.parametrize("address", ["/login/", "/admin/login/"])
def test_each_login_warns_a_player_who_has_no_password(owner, visitor, address):
    assert "you lose that account" in text(owner.get(address))
    assert "you lose that account" not in text(visitor.get(address))
