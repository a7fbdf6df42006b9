"""The site's name, legal notice and privacy page: one form, with no list in front of it."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from tables.lobby import services as site_details
from tables.models import SiteDetails
from tables.models.site_details import DEFAULT_NAME

from .stale_forms import StaleCheckedForm


class SiteDetailsForm(StaleCheckedForm[SiteDetails]):
    class Meta:
        model = SiteDetails
        fields = ["name", "legal_notice", "privacy"]
        help_texts = {"name": _("Shown in the header and in the title of every page.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].required = False
        del self.fields["name"].widget.attrs["maxlength"]  # It would cut a name without a word.

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split()) or DEFAULT_NAME


@admin.register(SiteDetails)
class SiteDetailsAdmin(admin.ModelAdmin[SiteDetails]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        # The overview links to each model by this name.
        name = "tables_sitedetails_changelist"
        return [path("", self.admin_site.admin_view(self.edit), name=name)]

    def edit(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        if request.method == "POST":
            form = self._save(request)
            if form.is_valid():
                messages.success(request, _("Saved."))
                return redirect(request.path)
        else:
            form = SiteDetailsForm(instance=SiteDetails.objects.first())
        context = {"title": capfirst(self.opts.verbose_name), "form": form}
        return render(
            request,
            "admin/tables/site_details.html",
            self.admin_site.each_context(request) | context,
        )

    @transaction.atomic
    def _save(self, request: HttpRequest) -> SiteDetailsForm:
        stored = SiteDetails.objects.select_for_update().first()
        form = SiteDetailsForm(request.POST, instance=stored)
        if form.is_valid() and form.has_changed():
            site_details.save(**form.cleaned_data)
            self.log_change(request, form.instance, ", ".join(form.changed_data))
        return form
