"""Settings, from the environment or `.env` in the working folder. See docs/settings.md."""

import os
from datetime import timedelta
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import dotenv
import environ
import platformdirs

from conflict_checker.secret_key import stored_secret_key
from conflict_checker.sso.config import sso_settings
from conflict_checker.storage import file_storage
from pipeline.environment import link_max_assertions, review_settings
from pipeline.llm.environment import model_settings
from pipeline.model import limits
from pipeline.model.errors import BadSetting

# Lets generic classes such as ModelAdmin[Policy] be subscripted at run time.
django_stubs_ext.monkeypatch()

# Read as `check` reads them, so that one file means the same to both, and a typo cannot skip the gate.
_review = review_settings()
AGENT_REQUIRE_REVIEW = _review.require_review
AGENT_REVIEW_AUDIT_SAMPLE = _review.audit_sample
AGENT_LINK_MAX_ASSERTIONS = link_max_assertions()
# A job stores the second. The first holds the key, and stays in this process.
MODEL_SERVER, MODEL_SETTINGS = model_settings() or (None, None)
dotenv.load_dotenv(".env", encoding="utf-8-sig")


def _setting(name: str, default: str = "") -> str:
    """A blank value is no value."""
    return os.environ.get(name, "").strip() or default


BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = Path(_setting("DATA_DIR") or platformdirs.user_data_dir("conflict-checker"))
DATA_DIR = DATA_DIR.expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

SECRET_KEY = _setting("SECRET_KEY") or stored_secret_key(DATA_DIR / "secret_key")
DEBUG = environ.Env().bool("DEBUG", False)
REVIEW_AGGREGATE_INCLUDE_TEXT = environ.Env().bool("REVIEW_AGGREGATE_INCLUDE_TEXT", False)

SITE_URL = _setting("SITE_URL", "http://127.0.0.1:8000").rstrip("/")
_site = urlsplit(SITE_URL)
if _site.scheme not in ("http", "https") or not _site.hostname:
    raise BadSetting("SITE_URL", "must be an address that starts with http:// or https://.")
ALLOWED_HOSTS = [
    "127.0.0.1",
    "localhost",
    "[::1]",
    _site.hostname,
    *_setting("ALLOWED_HOSTS").replace(",", " ").split(),
]
CSRF_TRUSTED_ORIGINS = [f"{_site.scheme}://{_site.netloc}"]
if _site.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    # The app itself speaks plain HTTP, behind a proxy. Health checks do not pass through the proxy.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_SSL_HOST = _site.netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "conflict_checker.apps.ProjectConfig",
    "moderation",
    "review",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "drf_spectacular",
    "rest_framework",
]
MIDDLEWARE = [
    "conflict_checker.content_policy.content_policy",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "conflict_checker.pictures_last.PicturesLast",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "review.jobs.uploads.ReceiveWithinLimits",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "review.pages.resend.KeepUnsentForms",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "moderation.queue.answer_views.NoteAnswerViews",
    "review.accounts.throttling.remember_browser",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "conflict_checker.urls"
WSGI_APPLICATION = "conflict_checker.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
TIME_ZONE = _setting("TIME_ZONE", "UTC")

DATABASES: dict[str, dict[str, Any]] = {
    "default": environ.Env.db_url_config(url)
    if (url := _setting("DATABASE_URL"))
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "db.sqlite3"}
}
if not DATABASES["default"].get("ENGINE"):
    raise BadSetting("DATABASE_URL", "should read postgres://USER:PASSWORD@HOST/NAME.")
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A deferred transaction that turns into a write fails at once when another writer is ahead.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        # Seconds that a writer waits its turn: well over what the largest request of decisions takes.
        "timeout": 90,
        # With less than FULL, which some builds default to, a power cut loses what was acknowledged.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
elif DATABASES["default"]["ENGINE"] == "django.db.backends.postgresql":
    DATABASES["default"]["ENGINE"] = "conflict_checker.postgresql"
_seconds = _setting("DATABASE_TIMEOUT", "60")
if not (_seconds.isdecimal() and 1 <= int(_seconds) <= 30_000):
    raise BadSetting("DATABASE_TIMEOUT", "must be a number of seconds from 1 to 30000.")
DATABASE_TIMEOUT = int(_seconds)
DATABASES["default"].update(CONN_MAX_AGE=60, CONN_HEALTH_CHECKS=True)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "review.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "/"
CSRF_FAILURE_VIEW = "review.pages.resend.csrf_failure"
AUTHENTICATION_BACKENDS = [
    "review.accounts.throttling.PasswordThrottle",
    "django.contrib.auth.backends.ModelBackend",
    "conflict_checker.sso.backend.SsoBackend",
]
SSO = sso_settings()
_hours = _setting("OIDC_TRUST_HOURS", "24")
if not (_hours.isdecimal() and 1 <= int(_hours) <= 8760):
    raise BadSetting("OIDC_TRUST_HOURS", "must be a number of hours from 1 to 8760.")
SSO_TRUST = timedelta(hours=int(_hours))
try:
    TRUSTED_PROXIES = [
        str(ip_network(each)) for each in _setting("TRUSTED_PROXIES").replace(",", " ").split()
    ]
except ValueError:
    raise BadSetting("TRUSTED_PROXIES", "should read 203.0.113.7,10.1.0.0/16.") from None
AXES_CLIENT_IP_CALLABLE = "review.accounts.throttling.client_address"
AXES_HANDLER = "review.accounts.throttling.FailureCounter"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
# By address alone, one person's typos would lock out everyone in their office.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_TEMPLATE = "account/locked.html"
AXES_RESET_ON_SUCCESS = AXES_ENABLE_RETRY_AFTER_HEADER = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False

MEDIA_ROOT = DATA_DIR / "files"
STORAGES = {
    "default": file_storage(_setting, DATA_DIR),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
DATA_UPLOAD_MAX_NUMBER_FILES = limits.FILES.most
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.BODY.most
STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
WHITENOISE_USE_FINDERS = True

EMAIL_URL = _setting("EMAIL_URL")
if EMAIL_URL:
    if urlsplit(EMAIL_URL).scheme not in environ.Env.EMAIL_SCHEMES:
        raise BadSetting("EMAIL_URL", "should read smtp+tls://USER:PASSWORD@HOST:PORT.")
    globals().update(environ.Env.email_url_config(EMAIL_URL))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = _setting("DEFAULT_FROM_EMAIL", "conflict-checker@localhost")

# The folder broker has no use for a host name, but Kombu warns at each connection without one.
CELERY_BROKER_URL = _setting("CELERY_BROKER_URL", "filesystem://localhost")
if CELERY_BROKER_URL.startswith("filesystem://"):
    _queue = DATA_DIR / "broker" / "queue"
    _queue.mkdir(parents=True, exist_ok=True)
    CELERY_BROKER_TRANSPORT = "conflict_checker.serving.folder_broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(_queue),
        "data_folder_out": str(_queue),
        "control_folder": str(DATA_DIR / "broker" / "control"),
        "polling_interval": 0.05,
    }
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# The sweep resends what is lost, so a request need not wait for a broker that is down.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_QUEUES = {name: {"exchange": name, "routing_key": name} for name in ("pdf", "model")}
CELERY_TASK_DEFAULT_QUEUE = "pdf"
# Seconds. A step that hangs keeps renewing its lease, so only this ends it.
CELERY_TASK_TIME_LIMIT = 1800
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
HEARTBEAT_FILE = _setting("HEARTBEAT_FILE")
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "beat-schedule")
# Otherwise the scheduler would follow TIME_ZONE, and its changes of the clock.
CELERY_TIMEZONE = "UTC"
JOB_OCR = environ.Env().bool("JOB_OCR") if _setting("JOB_OCR") else True
JOB_LEASE = environ.Env().int("JOB_LEASE") if _setting("JOB_LEASE") else 30
if JOB_LEASE < 1:
    raise BadSetting("JOB_LEASE", "must be a number of seconds, 1 or more.")
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "review.sweep", "schedule": JOB_LEASE / 3, "options": {"expires": 60}},
    "moderation": {"task": "moderation.sweep", "schedule": JOB_LEASE / 3, "options": {"expires": 60}},
}

# It holds the counts of the rate limits, which every web process must share.
CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": [CELERY_BROKER_URL],
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
    }
    if urlsplit(CELERY_BROKER_URL).scheme in ("redis", "rediss")
    else {
        "BACKEND": "conflict_checker.disk_cache.DiskCache",
        "LOCATION": str(DATA_DIR / "rates"),
        "SHARDS": 1,
    }
}

REST_FRAMEWORK = {
    # The token comes first, so that a caller with no credentials gets 401 and not 403.
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "review.api.authentication.HashedTokenAuthentication",
        "conflict_checker.sso.bearer.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["review.api.rates.ApiRate"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["review.api.parsing.ShallowJSONParser"],
    # An error repeats the value that it refuses, and half of a surrogate pair has no UTF-8 form.
    "UNICODE_JSON": False,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "review.api.errors.answer_error",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Conflict Checker",
    "VERSION": "1",
    "SERVE_PERMISSIONS": ["rest_framework.permissions.IsAuthenticated"],
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    # The report's schema comes from pydantic, whose nulls need 3.1.
    "OAS_VERSION": "3.1.0",
    # Enums stay inline: several unrelated fields are called `status`.
    "POSTPROCESSING_HOOKS": [],
}

LOG_LEVEL = _setting("LOG_LEVEL", "WARNING").upper()
if LOG_LEVEL not in ("INFO", "WARNING", "ERROR"):
    raise BadSetting("LOG_LEVEL", "must be info, warning or error.")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "conflict_checker.logs.JsonFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json", "level": LOG_LEVEL}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # Naming a logger takes away the handlers that its library gave it.
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "gunicorn.error": {"level": "WARNING", "propagate": True},
        "multiprocessing": {"level": "ERROR", "handlers": ["stderr"], "propagate": False},
        "review": {"level": LOG_LEVEL},
    },
}
