from django.urls import path

from . import views

urlpatterns = [path("sign-on/", views.first_visit, name="sign-on")]
