from tables.models import SignUp


def check_database() -> None:
    """A write that changes nothing: a database that can only be read is no good for playing."""
    SignUp.objects.filter(pk=0).update(address="")
