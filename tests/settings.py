"""The real settings, in a data folder of the test run's own.

The tests run on SQLite, or on the PostgreSQL server that TEST_DATABASE_URL names. DATABASE_URL is
ignored, since it may well be a real site's.
"""

import atexit
import os
import shutil
import sys
import tempfile

for name in [name for name in os.environ if name.startswith(("BLACKJACK_", "DATABASE_URL"))]:
    del os.environ[name]
if os.environ.get("TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = os.environ["TEST_DATABASE_URL"]
os.environ["BLACKJACK_DATA_DIR"] = tempfile.mkdtemp(prefix="blackjack-tests-")
atexit.register(shutil.rmtree, os.environ["BLACKJACK_DATA_DIR"], ignore_errors=True)
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"  # Playwright runs an event loop in this thread.
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As `blackjack` does: NumPy's spare threads only spin.
# Or glibc returns the coach's arrays to the system after each use, and asks for them again.
os.environ |= {"MALLOC_MMAP_THRESHOLD_": str(2**25), "MALLOC_TRIM_THRESHOLD_": str(2**28)}
# Bytecode is kept even where it is turned off, as in many containers. Otherwise each of the many
# processes that the tests start would compile Django anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

from blackjack_site.settings import *  # noqa: E402, F403
from blackjack_site.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, because browser tests reach the database from the live server's threads.
if "DATABASE_URL" not in os.environ:
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Or each test client would index the static files anew.
