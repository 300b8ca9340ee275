import re
from dataclasses import replace
from pathlib import Path

import pipeline
from pipeline.checks.catalogue import BY_ID, CHECKS, reissue_rule
from pipeline.checks.cleanup import is_cleanup
from pipeline.checks.references import reference_detail
from pipeline.checks.reissue_rule import ReissueRule
from pipeline.model.finding import Finding
from pipeline.reissue.absence import lacking_sheets
from pipeline.report.rfi_wording import usual_proposal
from pipeline.report.wording import CHECK_NAMES, worded
from pipeline.sample import kit
from scripts import list_checks
from tests.drawn import read

ROOT = Path(pipeline.__file__).parent.parent


def broken_callout():
    plan, details = kit.sheet("A101", "FLOOR PLAN"), kit.sheet("A501", "DETAILS")
    kit.bubble(plan, (400, 300), "7", "A501")
    kit.view_title(details, (200, 700), "1", "WINDOW HEAD")
    (finding,) = reference_detail.CHECK.run(read(plan, details)).findings
    return finding


def test_no_check_lies_where_the_catalogue_does_not_look():
    sources = (file.read_text() for file in (ROOT / "pipeline").rglob("*.py"))
    written = [found for source in sources for found in re.findall(r'= Check\(\s*id="(.+?)"', source)]
    assert sorted(written) == sorted(BY_ID)


def test_only_its_own_file_names_a_check():
    folders = "pipeline", "review", "moderation", "conflict_checker", "templates", "static"
    files = (f for name in folders for f in (ROOT / name).rglob("*") if f.suffix in (".py", ".html", ".js"))
    quoted = re.compile(f"[\"']({'|'.join(map(re.escape, BY_ID))})[\"']")
    named = [found for file in files for found in set(quoted.findall(file.read_text()))]
    assert sorted(named) == sorted(BY_ID)


def test_checks_are_listed_by_position_and_not_by_file():
    ids = [check.id for check in CHECKS]
    assert ids.index("index.missing_sheet") < ids.index("index.duplicate") < ids.index("code.door")


def test_a_finding_of_a_check_that_this_version_lacks_gets_the_defaults():
    finding = broken_callout().model_copy(update={"check": "gone.away", "category": "spatial_clash"})
    assert reissue_rule(finding.check) == ReissueRule()
    assert (is_cleanup(finding), lacking_sheets(finding), usual_proposal(finding)) == (False, set(), "")
    assert worded(CHECK_NAMES, finding.check) == "gone.away"


def test_a_broken_callout_keeps_its_cause_when_reworded_or_stored_without_a_target():
    finding = broken_callout()
    reworded = finding.model_copy(update={"location": "North stair"})
    stored = Finding.model_validate(finding.model_dump(exclude={"target"}))
    causes = reissue_rule(finding.check).causes
    assert causes(reworded) == causes(stored) == {("view", "7/A501")}


def test_the_manual_gets_one_row_for_each_check_and_keeps_its_other_text():
    page = list_checks.with_table(f"Before\n{list_checks.START}| `gone.away` |\n{list_checks.END}After\n")
    assert re.findall(r"^\| `(.+?)`", page, re.MULTILINE) == [check.id for check in CHECKS]
    assert page.startswith("Before\n")
    assert page.endswith("After\n")


def test_a_bar_or_a_line_break_in_a_checks_words_stays_in_its_cell():
    assert r"| A \| B and C |" in list_checks.row(replace(CHECKS[0], finds="A | B\nand C"))
