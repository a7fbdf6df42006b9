"""A form that is sent twice has the result of one, whether or not the first answer arrived."""

from copy import deepcopy
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from tables.models import Player, Receipt, Seat, Table
from tables.play.services import shared_tables
from tests.helpers import play_round
from tests.markup import select, text
from tests.web_client import Browser, fill, hook, submit

PASSWORD = "seven of spades"
NEW = {"new_password1": "eight of hearts", "new_password2": "eight of hearts"}


def lose_answer(form):
    cookies = deepcopy(form.client.cookies)
    form.send()
    form.client.cookies = cookies


@pytest.fixture(params=["answer lost", "answer arrived"])
def twice(request):
    def send(form):
        lose_answer(form) if request.param == "answer lost" else form.send()
        return form.send(follow=True)

    return send


def give_password(player):
    player.set_password(PASSWORD)
    player.save()


def notices(page):
    return [text(each) for each in select(page, ".message")]


def test_play(visitor, twice):
    page = twice(fill(visitor.get("/"), "#sign-up", name="Ada"))
    assert hook(page, "state") == "betting"
    assert page.wsgi_request.user == Player.objects.get()


def test_play_at_a_shared_table(visitor, player, games, twice):
    table = shared_tables.open_table(player, games["casino"].pk, 2)
    page = twice(fill(visitor.get(table.get_absolute_url()), "#sign-up", name="Ada"))
    assert hook(page, "state") == "betting"
    assert Seat.objects.count() == 2


def test_the_name_can_be_typed_again_after_a_lost_answer(visitor):
    lose_answer(fill(visitor.get("/"), "#sign-up", name="Ada"))
    assert hook(submit(visitor.get("/"), "#sign-up", name="ada"), "state") == "betting"


def test_another_browser_cannot_resend_the_name(visitor):
    form = fill(visitor.get("/"), "#sign-up", name="Ada")
    lose_answer(form)
    other = Browser()
    assert "is taken" in text(submit(other.get("/"), "#sign-up", name="Ada"))
    assert replace(form, client=other).send().status_code == 403
    assert "_auth_user_id" not in other.session


def an_hour_passes(_player):
    Receipt.objects.update(created_at=timezone.now() - timedelta(hours=1))


@pytest.mark.parametrize("since", [give_password, play_round, an_hour_passes])
def test_a_resent_name_opens_no_account_that_is_used_or_old(visitor, since):
    form = fill(visitor.get("/"), "#sign-up", name="Ada")
    lose_answer(form)
    since(Player.objects.get())
    assert "is taken" in text(form.send())


def test_an_old_form_with_another_name_is_out_of_date(visitor):
    form = fill(visitor.get("/"), "#sign-up", name="Ada")
    form.send()
    assert form.tampered(name="Bo").send().status_code == 403


def test_log_in(visitor, player, twice):
    give_password(player)
    login = visitor.get("/login/?next=/account/")
    page = twice(fill(login, "main form", username=player.name, password=PASSWORD))
    assert page.wsgi_request.path == "/account/"


def test_log_out(owner, twice):
    page = twice(fill(owner.get("/logout/"), "[name=sure]"))
    assert page.wsgi_request.path == "/"
    assert page.wsgi_request.user.is_anonymous


def test_set_password(owner, twice):
    page = twice(fill(owner.get("/account/password/"), "main form", **NEW))
    assert page.wsgi_request.path == "/account/"
    assert notices(page) == ["Your password is saved. You can log in on any device."]


def test_change_password(visitor, player, twice):
    give_password(player)
    login = visitor.get("/login/?next=/account/password/")
    page = submit(login, "main form", username=player.name, password=PASSWORD)
    page = twice(fill(page, "main form", old_password=PASSWORD, **NEW))
    assert page.wsgi_request.path == "/account/"


def test_a_resent_password_form_logs_in_only_with_the_password_that_it_saved(owner):
    form = fill(owner.get("/account/password/"), "main form", **NEW)
    lose_answer(form)
    page = form.tampered(new_password1=PASSWORD, new_password2=PASSWORD).send(follow=True)
    assert page.wsgi_request.user.is_anonymous


def test_delete(owner, player, twice):
    page = twice(fill(owner.get("/account/delete/"), "main form", name=player.name))
    assert page.wsgi_request.path == "/"
    assert notices(page) == ["Your account is deleted."]


def test_a_lapsed_login_is_not_told_that_the_account_is_deleted(owner, player):
    form = fill(owner.get("/account/delete/"), "main form", name=player.name)
    owner.session.flush()
    assert form.send().url.startswith("/login/")


def test_open_a_table(owner, twice):
    page = twice(fill(owner.get("/tables/new/"), "main form"))
    assert page.wsgi_request.path == Table.objects.get().get_absolute_url()


def test_a_fresh_form_opens_another_table(owner):
    submit(owner.get("/tables/new/"), "main form")
    submit(owner.get("/tables/new/"), "main form")
    assert Table.objects.count() == 2


def test_of_two_sendings_at_once_one_opens_the_table(player, games, monkeypatch):
    def send():
        return shared_tables.open_table(player, games["casino"].pk, 2, receipt_key="key")

    def overtake(_player):
        monkeypatch.undo()
        send()

    monkeypatch.setattr(shared_tables, "_check_room", overtake)
    assert send() == Table.objects.get()
