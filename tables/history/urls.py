from django.urls import path

from .views import exports, lists

urlpatterns = [
    path("history/", lists.history, name="history"),
    path("history/matches/", lists.matches, name="matches"),
    path("history.csv", exports.as_csv, name="history-csv"),
    path("history.json", exports.as_json, name="history-json"),
    path("statement/", lists.statement, name="statement"),
]
