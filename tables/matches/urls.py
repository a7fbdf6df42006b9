"""The addresses under /matches/."""

from django.urls import path

from tables.matches.views.results import record

from .views import actions, code, new, page, play, rematch, results

urlpatterns = [
    path("new/", new.new, name="new-match"),
    path("join/", code.join, name="join-match"),
    path("<uuid:match_id>/", page.match, name="match"),
    path("<uuid:match_id>/poll/", page.poll, name="match-poll"),
    path("<uuid:match_id>/qr.svg", page.qr_code, name="match-qr-code"),
    path("<uuid:match_id>/start/", actions.start, name="start-match"),
    path("<uuid:match_id>/withdraw/", actions.withdraw, name="withdraw-from-match"),
    path("<uuid:match_id>/remove/", actions.remove, name="remove-from-match"),
    path("<uuid:match_id>/readmit/", actions.readmit, name="readmit-to-match"),
    path("<uuid:match_id>/close-joining/", actions.close_joining, name="close-joining"),
    path("<uuid:match_id>/end/", actions.end, name="end-match"),
    path("<uuid:match_id>/play/", play.play, name="match-play"),
    path("<uuid:match_id>/record.json", record, name="match-record"),
    path("<uuid:match_id>/rounds/", results.rounds, name="match-rounds"),
    path("<uuid:match_id>/comparison/", results.comparison, name="match-comparison"),
    path("<uuid:match_id>/results.csv", results.as_csv, name="match-csv"),
    path("<uuid:match_id>/rematch/", rematch.rematch, name="rematch"),
]
