import json
import re
import shutil
import subprocess
import sys

import pytest
import requests

from scripts.tooling import ROOT
from scripts.tooling.environment import installed_uv
from tests.e2e.app import PATIENCE, App, wait_for

pytestmark = pytest.mark.slow

REPORTS = {
    "conflicts.json",
    "report.html",
    "marked-up.pdf",
    "overlays.pdf",
    "findings.xlsx",
    "schedules.xlsx",
}
STARTS = {"json": b"{", "html": b"<!", "pdf": b"%PDF", "xlsx": b"PK", "zip": b"PK", "csv": b""}


def uv(*arguments):
    subprocess.run([installed_uv(), "--quiet", *arguments], cwd=ROOT, check=True)


@pytest.fixture(params=["wheel", "git"])
def installed(request, tmp_path):
    """The command, in an environment with nothing but its own dependencies. Git gives the last commit."""
    venv, locked = tmp_path / "venv", tmp_path / "constraints.txt"
    if request.param == "wheel":
        uv("build", "--wheel", "--out-dir", tmp_path)
        [source] = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        source = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("This is no git checkout.")
    uv("export", "--frozen", "--no-emit-project", "--no-hashes", "--output-file", locked)
    uv("venv", "--python", sys.executable, venv)
    uv("pip", "install", "--python", venv, "--constraints", locked, source)
    (tmp_path / "elsewhere").mkdir()
    with App(tmp_path / "elsewhere", program=venv / "bin/conflict-checker") as app:
        yield app
    shutil.rmtree(venv)


def is_of_its_kind(name, content):
    return bool(content) and content.startswith(STARTS[name.rpartition(".")[2]])


def upload(app, token, path):
    with requests.Session() as session, path.open("rb") as file:
        session.trust_env = False
        answer = session.post(
            f"{app.url}/api/v1/jobs",
            headers={"Authorization": f"Token {token}"},
            data={"mode": "classic"},
            files={"files": file},
            timeout=PATIENCE,
        )
    assert answer.status_code == 201, answer.text
    return answer.json()["id"]


@pytest.mark.timeout(600)
def test_an_installation_checks_a_set_and_serves_its_files_from_another_folder(installed, sample_set):
    for command in ("ask", "mcp"):
        assert f"conflict-checker {command}" in installed.run(command, "--help").stdout
    assert "sprinkler" in installed.run("checklist", "--built-in").stdout

    result = installed.run("check", sample_set, "--no-review", "--out", "out")
    assert result.returncode == 0, result.stderr
    out = installed.folder / "out"
    written = {path.name: path.read_bytes() for path in out.rglob("*.*")}
    assert written.keys() >= REPORTS | {"rfi-log.xlsx", "rfi-log.csv"}
    assert list(out.glob("rfis/*.pdf"))
    assert all(is_of_its_kind(*file) for file in written.items())
    findings = json.loads(written["conflicts.json"])["validated_issues"]
    assert findings[0]["issue_id"] in written["report.html"].decode()

    installed.start()
    sign_in = installed.get("/").decode()
    assert "Sign in" in sign_in
    assets = re.findall(r'"(/static/[^"]+)"', sign_in)
    assert any(".css" in asset for asset in assets)
    assert all(installed.get(asset) for asset in assets)

    token = installed.token("mo", "moderator")
    job = f"jobs/{upload(installed, token, sample_set)}"
    wait_for(lambda: installed.api(job, token)["status"] == "done", patience=3 * PATIENCE)
    names = {file["name"] for file in installed.api(f"{job}/files", token)["items"]}
    assert names >= REPORTS | {"rfis.zip"}
    assert all(is_of_its_kind(name, installed.get(f"/api/v1/{job}/files/{name}", token)) for name in names)
