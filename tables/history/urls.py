from django.urls import path

from .views import exports, leaderboard, lists, rounds, shoe_review, statistics

urlpatterns = [
    path("history/", lists.history, name="history"),
    path("history/matches/", lists.matches, name="matches"),
    path("history.csv", exports.as_csv, name="history-csv"),
    path("history.json", exports.as_json, name="history-json"),
    path("statement/", lists.statement, name="statement"),
    path("rounds/<uuid:round_id>/", rounds.page, name="round"),
    path("rounds/<uuid:round_id>/record.json", rounds.record, name="round-record"),
    path("rounds/<uuid:round_id>/share/", rounds.set_link, name="set-round-link"),
    path("shared/<slug:token>/", rounds.linked_page, name="round-link"),
    path("shared/<slug:token>/record.json", rounds.linked_record, name="round-link-record"),
    path("shoes/<uuid:shoe_id>/", shoe_review.review, name="shoe"),
    path("games/<slug:slug>/statistics/", statistics.statistics, name="statistics"),
    path("games/<slug:slug>/statistics/<int:mistake_id>/", statistics.mistake, name="mistake"),
    path("games/<slug:slug>/leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("games/<slug:slug>/leaderboard/me/", leaderboard.appear, name="appear"),
]
