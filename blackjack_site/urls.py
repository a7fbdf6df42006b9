from django.contrib import admin
from django.urls import include, path

from tables.views import errors

urlpatterns = [
    path("", include("tables.views.urls")),
    path("language/", include("django.conf.urls.i18n")),
    # Django's "view on site", which we do not use, fails on an id that is not a UUID.
    path(
        "admin/r/<path:content_type_id>/<path:object_id>/",
        admin.site.admin_view(lambda request, **_: errors.not_found(request)),
    ),
    path("admin/", admin.site.urls),
]

handler400 = "tables.views.errors.bad_request"
handler403 = "tables.views.errors.forbidden"
handler404 = "tables.views.errors.not_found"
handler500 = "tables.views.errors.server_error"
