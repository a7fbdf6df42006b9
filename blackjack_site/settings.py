import re
from datetime import timedelta
from pathlib import Path
from typing import Any

import django_stubs_ext
from csp.constants import NONE, SELF
from django.http.request import split_domain_port
from django.utils.functional import lazy

from blackjack_site import environment
from blackjack_site.data import secret_key

django_stubs_ext.monkeypatch()  # Lets annotations subscript Django's generic classes.
environment.refuse_misspellings()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries the assets inside this package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_folder()

DEBUG = environment.flag("BLACKJACK_DEBUG")
SECRET_KEY = environment.own_secret() or lazy(secret_key, str)(DATA_DIR)

SITE_URL = environment.site_url()
SITE_PATH = SITE_URL.path if SITE_URL else ""  # Such as "/blackjack". See sub_path.py.
FORCE_SCRIPT_NAME = SITE_PATH or None
ALLOWED_HOSTS = ["*"]  # HostCheckMiddleware does the job: this list cannot say "any IP address".
if SITE_URL:
    ALLOWED_HOSTS = [split_domain_port(SITE_URL.netloc)[0]]
    CSRF_TRUSTED_ORIGINS = [f"{SITE_URL.scheme}://{SITE_URL.netloc}"]
if SITE_URL and SITE_URL.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    # For the page that says the address is wrong.
    SECURE_REDIRECT_EXEMPT = ["^" + re.escape(f"{SITE_PATH}/static/".lstrip("/"))]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    # HSTS for subdomains and preloading bind other sites too, so they are not ours to turn on.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

SIGN_UP_OPEN = environment.choice("BLACKJACK_SIGN_UP", "open", "closed") == "open"
INVITATION_CODE = environment.text("BLACKJACK_INVITATION_CODE")
USER_HEADER = environment.user_header()  # Turns sign-on on. See tables/sign_on/.
TRUSTED_PROXIES = environment.trusted_proxies()
if USER_HEADER:  # Whoever the proxy lets in may play.
    SIGN_UP_OPEN, INVITATION_CODE = True, ""
METRICS_TOKEN = environment.metrics_token()
BOTS_ALLOWED = environment.flag("BLACKJACK_BOTS", default=True)
WORKER_THREADS = environment.THREADS
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024

INSTALLED_APPS = [
    "tables",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
]

MIDDLEWARE = [
    "csp.middleware.CSPMiddleware",
    "blackjack_site.middleware.sub_path.keep_to_site_path",
    "blackjack_site.metrics.measure_and_serve",
    "tables.api.errors.as_json",
    "blackjack_site.middleware.host_check.HostCheckMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "blackjack_site.middleware.body_check.check_body",
    "blackjack_site.middleware.login_cookie.LoginCookieMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "tables.sign_on.middleware.SignOnMiddleware",
    "blackjack_site.middleware.visit.VisitMiddleware",
    "blackjack_site.middleware.overdue.settle_overdue_stakes",
    "blackjack_site.middleware.double_taps.prepare_for_second_tap",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "blackjack_site.urls"
WSGI_APPLICATION = "blackjack_site.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "tables.templatetags.blackjack"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tables.accounts.views.login_codes.context_processor",
                "tables.accounts.views.preferences.context_processor",
                "tables.lobby.views.site_details.context_processor",
                "tables.sign_on.views.context_processor",
            ],
        },
    }
]

DATABASES: dict[str, dict[str, Any]] = {
    "default": environment.postgresql()
    or {
        "ENGINE": "blackjack_site.sqlite",
        "NAME": DATA_DIR / "blackjack.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            # secure_delete: an erased name does not linger in the file's free pages.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
            ),
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "tables.Player"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    # Suspended players stay known, so that they can be told why they cannot play.
    "django.contrib.auth.backends.AllowAllUsersModelBackend",
    "tables.sign_on.backend.SignOnBackend",  # Always, so that its logins outlast the setting.
]
PASSWORD_HASHERS = ["blackjack_site.hashers.SmallArgon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
RENEW_LOGIN_EVERY = 24 * 60 * 60
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
CSRF_FAILURE_VIEW = "tables.web.errors.csrf_failure"

# Name and address together, so that one pupil's typos do not lock out the class.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "tables.accounts.views.login.throttled_name"
AXES_USERNAME_FORM_FIELD = "username"
AXES_WHITELIST_CALLABLE = "tables.sign_on.backend.is_sign_on"
AXES_LOCKOUT_CALLABLE = "tables.web.errors.locked_out"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch")]
LOCALE_PATHS = [ASSETS_DIR / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = f"{SITE_PATH}/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "blackjack_site.storage.VersionedStorage"}}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 7 * 24 * 60 * 60

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "blackjack_site.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"seldom": {"()": "blackjack_site.logs.OnceAMinute"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # A mistyped address is no news, and may be a secret.
        "psycopg.pool": {"filters": ["seldom"]},  # It reports each attempt to reconnect.
        "blackjack.faults": {"filters": ["seldom"]},  # Every visit to the lobby would repeat them.
        "blackjack.connections": {"filters": ["seldom"]},
        "axes": {"level": "ERROR"},  # Its warnings carry names, which a log could never forget.
    },
}
