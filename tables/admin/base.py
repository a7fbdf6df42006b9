"""What our admin pages share: a closed set of filters, cheap paging, no writes by default."""

import re
from functools import cached_property
from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.views.main import PAGE_VAR
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db.models import ForeignKey, Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.text import capfirst

from .columns import without_link

M = TypeVar("M", bound=Model)

# Nothing that a database would choke on: no NUL byte, no number beyond 64 bits.
_PLAIN_VALUE = re.compile(r"[a-z0-9-]{0,18}")
_PLAIN_ID = re.compile(r"[0-9]{1,18}")


class LookaheadPaginator(Paginator[Any]):
    """Counts just one row past the page on show, which tells whether another page follows."""

    object_list: QuerySet[Any]

    def __init__(self, rows: QuerySet[Any], per_page: int, page: int) -> None:
        super().__init__(rows, per_page)
        self.limit = page * per_page + 1

    @cached_property
    def count(self) -> int:
        return self.object_list.order_by().values("pk")[: self.limit].count()


class GuardedAdmin(admin.ModelAdmin[M]):
    view_on_site = False  # Staff have no key to a group or a match.
    # Django would filter by any field named in the address, and so let staff guess a server
    # seed or a password hash letter by letter.
    allowed_lookups: tuple[str, ...] = ()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in self.allowed_lookups and bool(_PLAIN_VALUE.fullmatch(value))

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> M | None:
        if not _PLAIN_VALUE.fullmatch(str(object_id)):
            return None
        return super().get_object(request, object_id, from_field)

    def response_action(self, request: HttpRequest, queryset: QuerySet[M]) -> HttpResponse | None:
        if not all(map(_PLAIN_ID.fullmatch, request.POST.getlist(ACTION_CHECKBOX_NAME))):
            raise BadRequest
        return super().response_action(request, queryset)


class ReadOnlyAdmin(GuardedAdmin[M]):
    """For tables that only the services write, and that may hold millions of rows."""

    actions = None
    list_per_page = 50
    list_max_show_all = 0
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    ordering = ["-pk"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def get_fieldsets(self, request: HttpRequest, obj: M | None = None) -> Any:
        """Django links to every related row, even for staff who may not open it."""
        unlinked = {
            field.name: without_link(field.name, field.verbose_name)
            for field in self.opts.fields
            if isinstance(field, ForeignKey) and not self._may_view(request, field.related_model)
        }
        return [
            (title, {**options, "fields": [unlinked.get(str(f), f) for f in options["fields"]]})
            for title, options in super().get_fieldsets(request, obj)
        ]

    def _may_view(self, request: HttpRequest, model: Any) -> bool:
        site = self.admin_site
        return site.is_registered(model) and site.get_model_admin(model).has_view_permission(
            request
        )

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet[M], per_page: int, *args: Any, **kwargs: Any
    ) -> Paginator[M]:
        page = request.GET.get(PAGE_VAR, "")
        number = int(page) if re.fullmatch(r"[1-9][0-9]{0,8}", page) else 1
        return LookaheadPaginator(queryset, per_page, number)

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        title = {"title": capfirst(self.opts.verbose_name_plural)}
        return super().changelist_view(request, title | (extra_context or {}))
