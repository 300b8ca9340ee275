from tests.chromium import browser, page  # noqa: F401
from tests.review.conftest import sent_tasks  # noqa: F401
from tests.review.pages.conftest import moderator, submitter  # noqa: F401
