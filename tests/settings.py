"""The real settings, in a throwaway DATA_DIR, with no broker or mail server. DATABASE_URL still counts."""

import atexit
import os
import shutil
import tempfile
from unittest import mock

_folder = tempfile.mkdtemp(prefix="conflict-checker-tests-")
_owner = os.getpid()
atexit.register(lambda: os.getpid() == _owner and shutil.rmtree(_folder, ignore_errors=True))

# Left in the environment, so that a process which a test starts stays out of the user's data too.
os.environ["DATA_DIR"] = _folder
with mock.patch("dotenv.load_dotenv"):
    from conflict_checker.settings import *  # noqa: F403
    from conflict_checker.settings import DATA_DIR, DATABASES

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that threads meet the locking that production has.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
DATABASES["default"]["CONN_MAX_AGE"] = 0
AGENT_REQUIRE_REVIEW = True
AGENT_REVIEW_AUDIT_SAMPLE = 5
EMAIL_URL = ""
SITE_URL = "http://testserver"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
