"""The place called Friends."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from tables.lobby.presenters.waiting import group_items, table_items, waiting_with_friends
from tables.matches.services import lifecycle
from tables.matches.views.code import CodeForm
from tables.models import Match, Round, Table
from tables.play.services import deadlines
from tables.web.access import with_a_name

TABLES_LISTED = 50


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    deadlines.settle_overdue(Round.objects.filter(table__listed=True))
    unsettled = Round.objects.overdue().values("table")  # Their players may be long gone.
    code_form = CodeForm()
    code_form.fields["code"].widget.attrs["autofocus"] = False  # A keyboard would cover the page.
    to_join = Table.objects.in_lobby(request.user.pk).filter(Q(own=False)).exclude(pk__in=unsettled)
    context = {
        "form": code_form,
        "new_table": with_a_name(request, reverse("new-table")),
        "new_match": with_a_name(request, reverse("new-match")),
        "new_group": with_a_name(request, reverse("new-group")),
        "to_join": table_items(to_join[:TABLES_LISTED]),
    }
    if request.user.is_authenticated:
        deadlines.settle_overdue(Round.objects.at_seats_of(request.user.pk))
        lifecycle.settle_some(Match.objects.of(request.user))
        context["waiting"] = waiting_with_friends(request.user)
        context["groups"] = group_items(request.user)
    return render(request, "lobby/friends.html", context)
