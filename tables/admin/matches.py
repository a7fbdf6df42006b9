"""The matches, with nothing of their play: a duplicate match keeps that secret from admins too."""

from typing import Any
from uuid import UUID

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.decorators import permission_required
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tables.matches.services import lifecycle
from tables.models import Match
from tables.names import name_key
from tables.web.access import PlayerRequest

from .base import ReadOnlyAdmin


@permission_required("tables.change_match", raise_exception=True)
def end(request: PlayerRequest, match_id: UUID) -> HttpResponse:
    """Asks first. Ending a match again changes nothing."""
    match = get_object_or_404(Match, pk=match_id)
    if request.method != "POST" and not match.ended_at:
        title = gettext("End this match?")
        context = {"title": title, "game": str(match.game), "host": str(match.host)}
        return render(
            request, "admin/tables/match/end.html", admin.site.each_context(request) | context
        )
    text = gettext("The match has ended.")
    if not match.ended_at:
        lifecycle.end_now(Match.objects.filter(pk=match_id))
        LogEntry.objects.log_actions(request.user.pk, [match], CHANGE, text)
    messages.success(request, text)
    return redirect("admin:tables_match_changelist")


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin[Match]):
    """Only a list: a row has all there is to see."""

    list_display_links = None
    list_select_related = ["host", "game"]
    list_filter = ["mode"]
    allowed_lookups = ("mode__exact",)
    sortable_by = ()
    ordering = ["-opened_at"]
    search_fields = ["host__name_key"]
    search_help_text = _("The host’s name, or part of it.")

    @admin.display(description=_("time"))
    def opened(self, match: Match) -> Any:
        return match.opened_at

    @admin.display(description=_("players"))
    def players(self, match: Any) -> int:
        return int(match.players)

    @admin.display(description=_("status"))
    def status(self, match: Match) -> str:
        if match.ended_at or match.overdue:
            return gettext("Ended") if match.started_at else gettext("Called off")
        return gettext("Under way") if match.started_at else gettext("Not started yet")

    @admin.display(description="")
    def end_link(self, match: Match) -> str:
        if match.ended_at or match.overdue:
            return ""
        url = reverse("admin:end_match", args=[match.pk])
        return format_html('<a href="{}">{}</a>', url, _("End the match"))

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        may_end = ["end_link"] if request.user.has_perm("tables.change_match") else []
        return ["host", "status", *may_end, "opened", "game", "mode", "rounds", "players"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        players = Count("entries", filter=Q(entries__removed=False, entries__player__computer=""))
        return super().get_queryset(request).annotate(players=players)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        return super().get_search_results(request, queryset, name_key(search_term))

    def get_urls(self) -> list[URLPattern]:
        admin_view = self.admin_site.admin_view
        return [
            path("", admin_view(self.changelist_view), name="tables_match_changelist"),
            path("<uuid:match_id>/end/", admin_view(end), name="end_match"),
        ]
