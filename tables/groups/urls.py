"""The addresses under /groups/."""

from django.urls import URLPattern, URLResolver, include, path

from .views import class_report, members, page, settings

of_member = [
    path("remove/", members.remove, name="remove-member"),
    path("readmit/", members.readmit, name="readmit-member"),
    path("promote/", members.promote, name="promote-member"),
    path("demote/", members.demote, name="demote-member"),
]
of_group: list[URLPattern | URLResolver] = [
    path("", page.page, name="group"),
    path("poll/", page.poll, name="group-poll"),
    path("qr.svg", page.qr_code, name="group-qr-code"),
    path("standings.csv", page.standings_csv, name="standings-csv"),
    path("members/", members.page, name="group-members"),
    path("members/<int:member_id>/", include(of_member)),
    path("leave/", members.leave, name="leave-group"),
    path("class/", class_report.page, name="class-report"),
    path("class.csv", class_report.as_csv, name="class-csv"),
    path("settings/", settings.page, name="group-settings"),
    path("joining/", settings.joining, name="group-joining"),
    path("replace-link/", settings.replace_link, name="replace-group-link"),
    path("seasons/<int:number>/end/", settings.end_season, name="end-season"),
    path("matches/<uuid:match_id>/strike-out/", settings.strike_out, name="strike-out"),
    path("delete/", settings.delete, name="delete-group"),
]
urlpatterns = [
    path("new/", settings.new, name="new-group"),
    path("<slug:link>/", include(of_group)),
]
