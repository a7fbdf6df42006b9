"""Groups: clubs and classes, whose matches add up to seasons."""

import secrets

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .codes import GROUP_CODE_LENGTH, random_code
from .players import Player

TITLE_LENGTH = 60  # Of a group's name, and of a match's.
MOST_MEMBERS = 250
MOST_MATCHES_A_SEASON = 200


def new_group_code() -> str:
    return random_code(GROUP_CODE_LENGTH)


def new_group_key() -> str:
    return secrets.token_hex(10)


class GroupKind(models.TextChoices):
    CLUB = "club", _("Club")
    CLASS = "class", _("Class")


class Group(models.Model):
    """A club or a class. Django's own `Group` is another thing: a set of rights for staff."""

    Kind = GroupKind

    name = models.CharField(_("name"), max_length=TITLE_LENGTH)
    kind = models.CharField(_("kind"), max_length=5, choices=GroupKind)
    # Either of these two lets a person join, so a leader replaces both at once.
    key = models.CharField(max_length=20, default=new_group_key, editable=False)
    code = models.CharField(
        max_length=GROUP_CODE_LENGTH, unique=True, default=new_group_code, editable=False
    )
    joining_open = models.BooleanField(_("open to new members"), default=True)
    season = models.PositiveIntegerField(_("season"), default=1)  # The current one.
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("club or class")
        verbose_name_plural = _("clubs and classes")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.link])

    @property
    def link(self) -> str:
        """Its part of an address. Members need only the id, so their old links keep working."""
        return f"{self.pk}-{self.key}"

    @property
    def is_class(self) -> bool:
        return self.kind == GroupKind.CLASS


class MemberQuerySet(models.QuerySet["Member"]):
    def present(self) -> "MemberQuerySet":
        return self.filter(left_at=None)

    def leaders(self) -> "MemberQuerySet":
        """The longest-serving first."""
        return self.filter(leader_since__isnull=False).order_by("leader_since", "pk")

    def in_link(self, link: str) -> "MemberQuerySet":
        return self.filter(group__id=id_in_link(link))


def id_in_link(link: str) -> int:
    """The id in a `Group.link`, or 0 if it has none."""
    digits = link.partition("-")[0]
    return int(digits) if digits.isdecimal() and len(digits) < 18 else 0


class Member(models.Model):
    """A player's place in a group, now or formerly. Their points are on their entries."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(
        Player, models.PROTECT, related_name="memberships", verbose_name=_("player")
    )
    joined_at = models.DateTimeField(_("joined"), default=timezone.now)
    leader_since = models.DateTimeField(null=True)
    left_at = models.DateTimeField(null=True)
    removed = models.BooleanField(default=False)  # By a leader. Only a leader can undo it.

    objects = MemberQuerySet.as_manager()

    class Meta:
        verbose_name = _("member")
        verbose_name_plural = _("members")
        constraints = [
            models.UniqueConstraint(fields=["group", "player"], name="one_membership_each"),
            models.CheckConstraint(
                condition=Q(left_at=None, removed=False)
                | Q(left_at__isnull=False, leader_since=None),
                name="present_or_former_member",
            ),
        ]

    def __str__(self) -> str:
        return str(self.player)

    def may_demote(self, other: "Member") -> bool:
        """A leader can step down, or demote a later one. So no new leader can take a group over."""
        if not (self.leader_since and other.leader_since):
            return False
        return (self.leader_since, self.pk) <= (other.leader_since, other.pk)
