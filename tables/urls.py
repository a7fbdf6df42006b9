"""The site's addresses. Each feature lists its own."""

from django.urls import include, path

urlpatterns = [
    path("", include("tables.play.urls")),
    path("matches/", include("tables.matches.urls")),
    path("api/", include("tables.api.urls")),
    path("groups/", include("tables.groups.urls")),
    path("", include("tables.lobby.urls")),
    path("", include("tables.games.urls")),
    path("", include("tables.trainer.urls")),
    path("", include("tables.history.urls")),
    path("", include("tables.accounts.urls")),
    path("", include("tables.sign_on.urls")),
]
