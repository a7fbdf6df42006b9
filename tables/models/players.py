from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tables.names import (
    MAX_LENGTH,
    imitated_key,
    name_key,
    name_order,
    name_shape,
    tidy_name,
    validate_name,
)

from .accounts import Account

IDENTITY_LENGTH = 255


class CoachMode(models.TextChoices):
    OFF = "off", _("Off, unless I ask for a hint")
    MISTAKES = "mistakes", _("Speaks after a mistake")
    ALWAYS = "always", _("Always shows the values")


class Pace(models.TextChoices):
    RELAXED = "relaxed", _("Relaxed")
    QUICK = "quick", _("Quick")
    INSTANT = "instant", _("Instant")


class Computer(models.TextChoices):
    """The built-in bots, by the names that players see."""

    CHART = "chart", _("By the Book")
    COUNTER = "counter", _("Card Counter")
    CAUTIOUS = "cautious", _("Play It Safe")
    DEALER = "dealer", _("Copycat")


def bot_name(name: str, owner: str) -> str:
    return _("%(name)s (%(owner)s’s bot)") % {"name": name, "owner": owner}


class ComputerManager(models.Manager["Player"]):
    def get_queryset(self) -> models.QuerySet["Player"]:
        return super().get_queryset().exclude(computer="")


class GuestManager(models.Manager["Player"]):
    def get_queryset(self) -> models.QuerySet["Player"]:
        return super().get_queryset().filter(is_guest=True)


class PlayerManager(BaseUserManager["Player"]):
    def get_queryset(self) -> models.QuerySet["Player"]:
        """Leaves guests and computer players out, so that no login, list or count sees them."""
        return super().get_queryset().filter(is_guest=False, computer="")

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=name_key(username or ""), deleted_at=None)

    def lookalikes(self, name: str) -> models.QuerySet["Player"]:
        """The players who have another name, but one that this could be mistaken for."""
        alike = models.Q(name_shape=name_shape(name)) | models.Q(name_key=imitated_key(name))
        return self.filter(alike, deleted_at=None).exclude(name_key=name_key(name))

    def create_user(self, name: str, password: str | None = None, **fields: Any) -> "Player":
        """With an empty account. `core.sign_ups.create_player` also fills it."""
        player = self.model(name=tidy_name(name), name_key=name_key(name), **fields)
        player.name_shape, player.name_order = name_shape(name), name_order(player.name)
        player.set_password(password)
        with transaction.atomic():
            player.save()
            Account.objects.create(player=player)
        return player

    def create_superuser(self, name: str, password: str | None = None) -> "Player":
        return self.create_user(name, password, is_staff=True, is_superuser=True)


class Player(AbstractBaseUser, PermissionsMixin):
    """A deleted player keeps a nameless row, because the books and old rounds point to it."""

    Coach = CoachMode
    Pace = Pace

    name = models.CharField(
        _("name"), max_length=MAX_LENGTH, unique=True, validators=[validate_name]
    )
    # Case folding can make three characters of one.
    name_key = models.CharField(max_length=3 * MAX_LENGTH, unique=True, editable=False)
    # Not unique: only a new name is refused for looking like another.
    name_shape = models.CharField(
        max_length=4 * MAX_LENGTH, db_index=True, default="", editable=False
    )
    name_order = models.TextField(
        db_default="", default="", editable=False
    )  # The admin sorts by it.
    is_active = models.BooleanField(_("active"), default=True)
    is_staff = models.BooleanField(_("staff status"), default=False)
    # The bot of a computer player, which has no euros. See play/services/computers.py.
    computer = models.CharField(
        max_length=8, choices=Computer, db_default="", default="", editable=False
    )
    # A bot account has an owner, and a token in place of a login. See accounts/services/bots.py.
    owner = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="bots", editable=False
    )
    token_hash = models.CharField(
        max_length=64, db_default="", default="", db_index=True, editable=False
    )
    # Who they are to the host's sign-on, exactly as its header says it. See sign_on/.
    identity = models.CharField(
        _("sign-on identity"),
        max_length=IDENTITY_LENGTH,
        null=True,
        blank=True,
        unique=True,
        editable=False,
    )
    # A guest only holds a visitor's answers: it has no name or account. See trainer/guests/.
    is_guest = models.BooleanField(db_default=False, default=False, editable=False)
    coach = models.CharField(max_length=8, choices=CoachMode, default="mistakes")
    pace = models.CharField(max_length=8, choices=Pace, db_default="relaxed", default="relaxed")
    sound = models.BooleanField(db_default=True, default=True)  # And vibration.
    use_keys = models.BooleanField(null=True, blank=True)  # None until the player chooses.
    ask_count = models.BooleanField(db_default=False, default=False)  # Now and then, in a shoe.
    counts_answered = models.PositiveIntegerField(db_default=0, default=0, editable=False)
    counts_right = models.PositiveIntegerField(db_default=0, default=0, editable=False)
    ranked = models.BooleanField(default=True)  # Shown on the leaderboards.
    # The number of rounds after which the table suggested a password. It does so once.
    password_offered_after = models.PositiveIntegerField(null=True, editable=False)
    joined_at = models.DateTimeField(_("joined"), default=timezone.now, editable=False)
    deleted_at = models.DateTimeField(_("deleted"), null=True, editable=False)
    # Counts up to end all set-password links made so far, or a bot's token.
    link_number = models.PositiveIntegerField(db_default=0, default=0, editable=False)
    # Names the admin's form that made the newest link, so that sending it twice counts once.
    link_key = models.CharField(max_length=32, db_default="", default="", editable=False)
    link_made_at = models.DateTimeField(null=True, editable=False)  # Pruning waits for the link.
    # The group or match through whose link the account was made: see core/login_help.py.
    made_in_group = models.ForeignKey(
        "Group", models.SET_NULL, null=True, related_name="+", editable=False
    )
    made_in_match = models.ForeignKey(
        "Match", models.SET_NULL, null=True, related_name="+", editable=False
    )
    # When the latest login code was given out, so that a page needs no query to find none new.
    login_code_at = models.DateTimeField(null=True, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()
    computers: ClassVar[ComputerManager] = ComputerManager()
    guests: ClassVar[GuestManager] = GuestManager()

    USERNAME_FIELD = "name"

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        if self.computer:  # Its stored name is like "#chart-2".
            number = self.name.rpartition("-")[2]
            return f"{self.get_computer_display()} {number}".removesuffix(" 1")
        if self.deleted_at:
            return str(_("Deleted player"))
        return bot_name(self.name, self.owner.name) if self.owner else self.name

    @property
    def needs_password(self) -> bool:
        """Whether only a browser's cookie opens the account."""
        return not (self.has_usable_password() or settings.USER_HEADER)

    @property
    def person_id(self) -> int:
        """Their own id, or a bot's owner's."""
        return self.owner_id or self.pk
