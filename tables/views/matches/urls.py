"""The addresses under /matches/."""

from django.urls import path

from . import page, play, record, rematch, results

urlpatterns = [
    path("<uuid:match_id>/", page.match, name="match"),
    path("<uuid:match_id>/play/", play.play, name="match-play"),
    path("<uuid:match_id>/record.json", record.record, name="match-record"),
    path("<uuid:match_id>/rounds/", results.rounds, name="match-rounds"),
    path("<uuid:match_id>/results.csv", results.as_csv, name="match-csv"),
    path("<uuid:match_id>/rematch/", rematch.rematch, name="rematch"),
]
