from django.urls import path

from .views import coach_link, friends, home, manifest, me, sample_hand, site_details, tools

urlpatterns = [
    path("", home.home, name="home"),
    path("friends/", friends.page, name="friends"),
    path("tools/", tools.page, name="tools"),
    path("tools/bots/", tools.bots, name="bots"),
    path("me/", me.page, name="me"),
    path("sample-hand/", sample_hand.fragment, name="sample-hand"),
    path("coach/", coach_link.coach, name="coach"),
    path("legal-notice/", site_details.legal_notice, name="legal-notice"),
    path("privacy/", site_details.privacy, name="privacy"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
]
