from django.contrib.auth.hashers import Argon2PasswordHasher


class SmallArgon2Hasher(Argon2PasswordHasher):
    """Argon2id in 19 MiB. With Django's 100 MiB, a few logins at once would fill a small host."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
