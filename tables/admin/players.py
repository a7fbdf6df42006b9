from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from tables.accounts.services import passwords, players
from tables.models import Player
from tables.names import name_key

from . import actions, add_and_delete, sign_on
from .base import ReadOnlyAdmin
from .columns import euros
from .rights import RightsForm
from .stale_forms import LockOnSaveAdmin


@admin.register(Player)
class PlayerAdmin(LockOnSaveAdmin[Player], ReadOnlyAdmin[Player]):
    """The form edits rights alone. All else that an admin does to a player has its own view."""

    form = RightsForm
    list_filter = ["is_active", "is_staff"]
    allowed_lookups = ("is_active__exact", "is_staff__exact")
    list_select_related = ["account", "owner"]
    search_fields = ["name_key", "identity"]
    search_help_text = _("A name, or part of one.")
    readonly_fields = [
        "shown_name",
        "balance",
        "status",
        "has_password",
        "identity",
        "joined_at",
        "last_login",
    ]

    balance = euros("account__balance", _("balance"), sortable=True)

    @admin.display(description=_("name"), ordering="name_order")
    def shown_name(self, player: Player) -> str:
        return str(player)

    @admin.display(description=_("status"))
    def status(self, player: Player) -> str:
        if player.deleted_at:
            return str(_("Deleted"))
        return str(_("Active") if player.is_active else _("Suspended"))

    @admin.display(description=_("has a password"), boolean=True)
    def has_password(self, player: Player) -> bool:
        return player.has_usable_password()

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return _visible(request, ["shown_name", "balance", "status", "is_staff", "joined_at"])

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> list[Any]:
        rights = ["is_staff", "is_superuser"]
        if self.has_change_permission(request, obj):
            rights += ["user_permissions", "groups"]
        return [
            (None, {"fields": _visible(request, self.readonly_fields)}),
            (_("Rights"), {"fields": rights}),
        ]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        return super().get_search_results(request, queryset, name_key(search_term))

    def has_view_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """Whoever may credit or delete a player has to find them first."""
        must_find = any(map(request.user.has_perm, ["tables.add_transfer", "tables.delete_player"]))
        return must_find or super().has_view_permission(request, obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("tables.add_player")

    def add_view(self, request: Any, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        return add_and_delete.add(request)

    def delete_view(self, request: Any, object_id: str, extra_context: Any = None) -> HttpResponse:
        return add_and_delete.delete(request, self.get_object(request, object_id))

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """Never one's own rights, so that a slip cannot leave the site without a superuser."""
        fixed = obj and (obj == request.user or obj.deleted_at or obj.owner_id)
        return request.user.is_superuser and not fixed

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        players.save_rights(obj)
        if {"is_staff", "is_superuser"} & set(form.changed_data) and passwords.end_links(obj):
            text = _("The set-password link for %(name)s no longer works, as the rights changed.")
            warning = format_html(
                '{} <a href="{}">{}</a>',
                text % {"name": obj},
                reverse("admin:tables_player_change", args=[obj.pk]),
                _("Make a new one on the player’s page."),
            )
            self.message_user(request, warning, messages.WARNING)

    def get_urls(self) -> list[URLPattern]:
        views = {
            "adjust": actions.adjust,
            "suspend": actions.suspend,
            "link": actions.password_link,
            "identity": sign_on.identity,
        }
        return [
            path(
                f"<int:player_id>/{name}/",
                self.admin_site.admin_view(view),
                name=f"tables_player_{name}",
            )
            for name, view in views.items()
        ] + super().get_urls()


def _visible(request: HttpRequest, fields: list[str]) -> list[str]:
    shown = {
        "balance": request.user.has_perm("tables.view_account"),
        "identity": bool(settings.USER_HEADER),
    }
    return [field for field in fields if shown.get(field, True)]
