import pytest

from . import stored
from .shortcuts import audit


def test_the_audit_reads_the_given_sites_books(new_site, join, django_db_blocker):
    with new_site() as site:
        join(site)
    with stored.connect(site) as connection:
        connection.execute("UPDATE tables_account SET balance = balance + 1")
        connection.commit()
    with pytest.raises((AssertionError, RuntimeError), match=r"\d faults? in 1 account"):
        audit(site, django_db_blocker)
