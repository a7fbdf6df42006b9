from django.urls import path

from . import views

urlpatterns = [
    path("games/<slug:slug>/", views.rules, name="rules"),
]
