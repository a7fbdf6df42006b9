from django.core.validators import MaxLengthValidator
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

DEFAULT_NAME = "Blackjack"
MAX_NAME_LENGTH = 40
MAX_TEXT_LENGTH = 50_000
ONLY_ROW = 1


class SiteDetails(models.Model):
    """What the host says about the site. It has one row, once an admin has saved it."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY_ROW, editable=False)
    name = models.CharField(_("name of the site"), max_length=MAX_NAME_LENGTH, default=DEFAULT_NAME)
    legal_notice = models.TextField(
        _("legal notice"), blank=True, validators=[MaxLengthValidator(MAX_TEXT_LENGTH)]
    )
    privacy = models.TextField(
        _("privacy"), blank=True, validators=[MaxLengthValidator(MAX_TEXT_LENGTH)]
    )

    class Meta:
        verbose_name = verbose_name_plural = _("name and legal pages")
        constraints = [models.CheckConstraint(condition=Q(id=ONLY_ROW), name="one_site")]

    def __str__(self) -> str:
        return self.name
