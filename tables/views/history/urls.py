from django.urls import path

from . import exports, pages

urlpatterns = [
    path("history/", pages.history, name="history"),
    path("history/matches/", pages.matches, name="matches"),
    path("history.csv", exports.as_csv, name="history-csv"),
    path("history.json", exports.as_json, name="history-json"),
    path("statement/", pages.statement, name="statement"),
]
