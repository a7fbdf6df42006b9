"""Django's groups: sets of rights for staff."""

from django.contrib import admin
from django.contrib.auth import admin as _stock  # noqa: F401
from django.contrib.auth.models import Group
from django.http import HttpRequest

from .base import GuardedAdmin
from .rights import GroupForm
from .stale_forms import LockOnSaveAdmin

admin.site.unregister(Group)  # The import of _stock has registered it.


@admin.register(Group)
class StaffGroupAdmin(LockOnSaveAdmin[Group], GuardedAdmin[Group]):
    """Superusers only: whoever may edit their own group can give themselves any right."""

    form = GroupForm
    fields = ["name", "permissions"]
    ordering = ["name"]
    actions = None

    def has_module_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return request.user.is_superuser

    has_view_permission = has_add_permission = has_module_permission
    has_change_permission = has_delete_permission = has_module_permission
