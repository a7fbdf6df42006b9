"""Refuses a form that would undo what was saved after it was opened: optimistic locking.

The page carries a hash of each stored value, in the hidden field `opened_with`.
"""

import hashlib
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext_lazy as _

M = TypeVar("M", bound=Model)

STALE = _(
    "Nothing was saved, because this was changed after you opened the form. "
    "What you typed is still here. Check the marked fields, and save again."
)
CHANGED_BY_OTHERS = _("This was changed meanwhile, and now shows the newer value.")
CHANGED_BY_BOTH = _(
    "This was changed meanwhile, and saving again replaces that with yours. "
    "To compare, open this page in a new tab."
)


class StaleCheckedForm(forms.ModelForm[M]):
    """Its template includes `admin/tables/opened_with.html`. A script may leave that field out."""

    def opened_with(self) -> str:
        return urlencode({name: _hash(self[name].initial) for name in self.fields})

    def clean(self) -> dict[str, Any] | None:
        opened_with = dict(parse_qsl(self.data.get("opened_with", "")))
        # A field that holds what is stored undoes nothing, so a form may be sent twice.
        stale = [
            name
            for name in self.fields
            if name in opened_with
            and _hash(self[name].initial) not in (opened_with[name], self._hash_of_typed(name))
        ]
        for name in stale:
            if self._hash_of_typed(name) == opened_with[name]:
                self._show_stored_value(name)
                self.add_error(name, CHANGED_BY_OTHERS)
            else:
                self.add_error(name, CHANGED_BY_BOTH)
        if stale:
            self.add_error(None, STALE)
        return super().clean()

    def _hash_of_typed(self, name: str) -> str:
        return _hash(self.cleaned_data.get(name, self[name].data))

    def _show_stored_value(self, name: str) -> None:
        value = self.fields[name].prepare_value(self[name].initial)
        data = MultiValueDict(dict(self.data))
        data.setlist(name, value if isinstance(value, list) else [value])
        self.data = data


class LockOnSaveAdmin(admin.ModelAdmin[M]):
    """Locks the row that a form saves, so that no other save comes between check and write."""

    def get_queryset(self, request: HttpRequest) -> QuerySet[M]:
        rows = super().get_queryset(request)
        saving = request.method == "POST" and request.path.endswith("/change/")
        return rows.select_for_update(no_key=True) if saving else rows


def _hash(value: object) -> str:
    """The same for a stored value and for what a browser sends back of it."""
    if isinstance(value, list | QuerySet):
        value = sorted(str(getattr(row, "pk", row)) for row in value)
    text = "\n".join(str("" if value is None else value).strip().splitlines())
    return hashlib.sha256(text.encode()).hexdigest()[:16]
