"""Clubs and classes. An admin can rename one, name a leader, close it and delete it."""

from typing import Any, cast

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from tables.groups.services import members, settings
from tables.models import Group, Member
from tables.web.fields import TitleField

from .base import GuardedAdmin
from .stale_forms import LockOnSaveAdmin, StaleCheckedForm


class GroupForm(StaleCheckedForm[Group]):
    name = TitleField(label=_("Name"))
    new_leader = forms.ModelChoiceField(
        Member.objects.none(), label=_("Add a leader"), required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        present = Member.objects.present().filter(group=self.instance.pk).select_related("player")
        field = cast("forms.ModelChoiceField[Member]", self.fields["new_leader"])
        field.queryset = present.order_by("player__name_order")


@admin.register(Group)
class GroupAdmin(LockOnSaveAdmin[Group], GuardedAdmin[Group]):
    """It shows no link or code: either would let staff join, and see the results."""

    form = GroupForm
    readonly_fields = ["kind", "season", "created_at", "leaders", "all_members"]
    list_display = ["name", "kind", "size", "season", "joining_open", "created_at"]
    list_filter = ["kind"]
    allowed_lookups = ("kind__exact",)
    search_fields = ["name"]
    sortable_by = ()
    ordering = ["-pk"]
    actions = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_view_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return super().has_view_permission(request, obj) or self.has_delete_permission(request, obj)

    def get_fields(self, request: HttpRequest, obj: Group | None = None) -> Any:
        new_leader = ["new_leader"] if self.has_change_permission(request, obj) else []
        return ["name", "joining_open", *self.readonly_fields, *new_leader]

    @admin.display(description=_("members"))
    def size(self, group: Group) -> int:
        return group.members.present().count()

    @admin.display(description=_("leaders"))
    def leaders(self, group: Group) -> str:
        return _names(group.members.leaders())

    @admin.display(description=_("members"))
    def all_members(self, group: Group) -> str:
        return _names(group.members.present())

    def save_model(self, request: HttpRequest, obj: Group, form: Any, change: bool) -> None:
        obj.save(update_fields=["name", "joining_open"])
        if member := form.cleaned_data["new_leader"]:
            members.make_leader(member)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Lists only the group, since its members and receipts have no pages or rights here."""
        return [str(group) for group in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Group) -> None:
        settings.delete(obj)


def _names(of: QuerySet[Member]) -> str:
    return ", ".join(of.order_by("player__name_order").values_list("player__name", flat=True))
