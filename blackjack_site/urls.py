from django.contrib import admin
from django.urls import include, path

from tables.web import errors

urlpatterns = [
    path("", include("tables.urls")),
    path("language/", include("django.conf.urls.i18n")),
    # Django's "view on site", which we do not use, fails on an id that is not a UUID.
    path(
        "admin/r/<path:content_type_id>/<path:object_id>/",
        admin.site.admin_view(lambda request, **_: errors.not_found(request)),
    ),
    path("admin/", admin.site.urls),
]

handler400 = "tables.web.errors.bad_request"
handler403 = "tables.web.errors.forbidden"
handler404 = "tables.web.errors.not_found"
handler500 = "tables.web.errors.server_error"
