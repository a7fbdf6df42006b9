"""What the admin's templates need and Django's admin does not hand them."""

from django import template
from django.contrib.admin.views.main import PAGE_VAR, ChangeList

from tables.models import Transfer

register = template.Library()


@register.simple_tag
def bank_balance() -> int:
    return Transfer.objects.bank_balance()


@register.simple_tag
def page_link(changelist: ChangeList, step: int) -> str:
    return changelist.get_query_string({PAGE_VAR: changelist.page_num + step})
