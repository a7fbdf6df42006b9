"""The addresses under /matches/."""

from django.urls import path

from . import page, play, record

urlpatterns = [
    path("<uuid:match_id>/", page.match, name="match"),
    path("<uuid:match_id>/play/", play.play, name="match-play"),
    path("<uuid:match_id>/record.json", record.record, name="match-record"),
]
