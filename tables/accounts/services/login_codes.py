"""One-time login codes: for one's own other device, or for someone who has lost their browser.

`core/login_help.py` says who may give one to someone else.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tables.core import codes, login_help
from tables.core.locking import lock_open_account
from tables.core.refusals import Code, Refused
from tables.models import LoginCode, Player
from tables.models.codes import CODE_LETTERS, LOGIN_CODE_LENGTH

GOOD_FOR = timedelta(hours=1)
MOST_A_DAY = 20  # For each account.


@transaction.atomic
def give(player: Player, giver: Player, form_key: str) -> str:
    """Returns a code for the player's account. The same `form_key` gives the same code."""
    if not (lock_open_account(player) and _may_give(giver, player)):
        raise Refused(Code.NO_LOGIN_CODE)
    code, now = _code_from(f"{player.pk} {form_key}"), timezone.now()
    if not LoginCode.objects.filter(digest=codes.digest(code)).exists():
        if player.login_codes.filter(created_at__gt=now - timedelta(days=1)).count() >= MOST_A_DAY:
            raise Refused(Code.TOO_MANY_LOGIN_CODES, most=MOST_A_DAY)
        player.login_codes.create(given_by=giver, digest=codes.digest(code), created_at=now)
        player.login_code_at = now
        player.save(update_fields=["login_code_at"])
    return code


def _may_give(giver: Player, player: Player) -> bool:
    if not (giver.is_active and player.is_active):
        return False
    return giver == player or login_help.helped_by(giver).filter(pk=player.pk).exists()


def _code_from(key: str) -> str:
    """Letters that only the site's secret leads to. So a code is shown again, yet not stored."""
    digest = salted_hmac("login-code", key, algorithm="sha256").digest()
    number, base = int.from_bytes(digest), len(CODE_LETTERS)
    return "".join(CODE_LETTERS[number // base**place % base] for place in range(LOGIN_CODE_LENGTH))


def use(code: str, address: str, browser_key: str) -> LoginCode:
    """Uses the code up. A browser that lost the answer may ask again."""
    usable = LoginCode.objects.filter(
        Q(used_by="") | Q(used_by=browser_key),
        digest=codes.digest(code),
        created_at__gt=timezone.now() - GOOD_FOR,
    )
    found = codes.find(usable, code, address, Code.WRONG_LOGIN_CODE)
    # The account may have got a password, or the giver lost their role, since it was given out.
    if not (_may_give(found.given_by, found.player) and usable.update(used_by=browser_key)):
        raise Refused(Code.WRONG_LOGIN_CODE)
    return found


def withdraw_all(player: Player) -> None:
    player.login_codes.filter(created_at__gt=timezone.now() - GOOD_FOR).update(used_by="nobody")
