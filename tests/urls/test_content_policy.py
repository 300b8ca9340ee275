import pytest


@pytest.mark.parametrize("url", ["/sign-in", "/admin/login/", "/api/v1/jobs", "/static/icon.svg", "/nowhere"])
def test_every_kind_of_response_has_a_strict_policy(db, client, url):
    response = client.get(url)
    response.getvalue()  # closes a file
    assert response["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in response["Content-Security-Policy"]
