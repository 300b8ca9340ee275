from tests.review.api.conftest import api, client_of  # noqa: F401
from tests.review.pages.conftest import moderator  # noqa: F401
