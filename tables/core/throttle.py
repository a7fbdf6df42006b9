"""Limits on how often one network may try something in an hour."""

import ipaddress
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Manager
from django.utils import timezone
from django.utils.crypto import salted_hmac

from .refusals import Code, Refused

HOUR = timedelta(hours=1)


@dataclass(frozen=True)
class Throttle:
    """Counts tries in the database, so that all workers and servers share the count."""

    tries: Manager[Any]  # Of a model with an `address` and a `created_at`.
    salt: str
    refusal: Code

    def check(self, address: str, most: int) -> None:
        """Raises `Refused` if this address's network has had `most` tries in the last hour."""
        recent = self.tries.filter(created_at__gt=timezone.now() - HOUR)
        if recent.filter(address=self._hash(address)).count() >= most:
            raise Refused(self.refusal, most=most)

    @transaction.atomic
    def count(self, address: str, **fields: str) -> None:
        """Stores a try, unless the model's unique constraint says that it is a repeat."""
        self.tries.filter(created_at__lte=timezone.now() - HOUR).delete()
        new = self.tries.model(address=self._hash(address), **fields)
        self.tries.bulk_create([new], ignore_conflicts=True)

    def _hash(self, address: str) -> str:
        return salted_hmac(self.salt, network_of(address), algorithm="sha256").hexdigest()


def network_of(address: str) -> str:
    """An IPv4 address, or an IPv6 address's /64: one connection comes with all of that."""
    with suppress(ValueError):
        parsed = ipaddress.IPv6Address(address)
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((parsed, 64), strict=False))
    return address
