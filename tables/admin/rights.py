"""The permissions that mean something here, in plain words."""

from typing import Any, TypeVar

from django import forms
from django.contrib.auth.models import Group, Permission
from django.db.models import Model, QuerySet
from django.utils.translation import gettext_lazy as _

from tables.models import Player

from .stale_forms import StaleCheckedForm

M = TypeVar("M", bound=Model)

RIGHTS = {
    "view_player": _("Find players"),
    "change_player": _("Suspend players and make set-password links"),
    "add_player": _("Add players"),
    "delete_player": _("Delete players"),
    "view_account": _("See accounts and the bank’s balance"),
    "view_transfer": _("See statements"),
    "add_transfer": _("Credit and debit accounts"),
    "view_bet": _("See rounds"),
    "view_match": _("See matches"),
    "change_match": _("End matches"),
    "view_group": _("See clubs and classes"),
    "change_group": _("Rename clubs and classes, and name their leaders"),
    "delete_group": _("Delete clubs and classes"),
    "add_houserules": _("Add and copy games"),
    "change_houserules": _("Change and retire games"),
    "change_sitedetails": _("Change the site’s name and legal pages"),
}


class CheckboxesField(forms.ModelMultipleChoiceField[M]):
    widget = forms.CheckboxSelectMultiple

    def clean(self, value: Any) -> QuerySet[M]:
        """Django would hand any number to the database, and SQLite fails beyond 64 bits."""
        offered = {str(row.pk) for row in self.queryset.all()}  # type: ignore[union-attr]
        for pk in value or ():
            if str(pk) not in offered:
                raise forms.ValidationError(
                    self.error_messages["invalid_choice"], "invalid_choice", {"value": pk}
                )
        return super().clean(value)


class RightsField(CheckboxesField[Permission]):
    def __init__(self) -> None:
        super().__init__(
            Permission.objects.filter(content_type__app_label="tables", codename__in=RIGHTS),
            label=_("Permissions"),
            required=False,
        )

    def label_from_instance(self, obj: Permission) -> str:
        return str(RIGHTS[obj.codename])


class GroupForm(StaleCheckedForm[Group]):
    permissions = RightsField()


class RightsForm(StaleCheckedForm[Player]):
    groups = CheckboxesField(
        Group.objects.order_by("name"),
        label=_("Groups"),
        required=False,
    )
    user_permissions = RightsField()

    def clean_is_superuser(self) -> bool:
        is_superuser: bool = self.cleaned_data["is_superuser"]
        if is_superuser and not self.cleaned_data["is_staff"]:
            raise forms.ValidationError(_("A superuser needs staff status too."))
        return is_superuser
