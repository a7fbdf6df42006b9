"""Whether a visitor has trained in this browser."""

from django import template
from django.http import HttpRequest

from tables.trainer.guests.views import find_guest

register = template.Library()


@register.filter
def has_guest(request: HttpRequest) -> bool:
    return not request.user.is_authenticated and find_guest(request) is not None
