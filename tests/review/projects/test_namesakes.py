from django.urls import reverse

from review.projects.namesakes import project_choices
from review.projects.naming import create_project
from tests.review.factories import gated_job, make_user


def test_projects_of_one_name_say_who_made_them_wherever_they_are_listed(db, client):
    ann = make_user("submitter", "ann")
    project = gated_job(user=ann).project
    create_project(user=make_user("submitter", "bob"), name=project.name.upper())
    client.force_login(make_user("admin"))
    urls = [reverse(name) for name in ("jobs", "projects", "upload", "moderation-queue")]
    for url in [*urls, *(reverse(name, args=[project.pk]) for name in ("project", "project-delete"))]:
        assert f"{project.name} (made by ann)" in client.get(url).text, url


def test_a_project_that_the_user_cannot_see_is_no_namesake(db):
    ann, bob = make_user("submitter", "ann"), make_user("submitter", "bob")
    hers, his, other = (
        create_project(user=user, name=name) for user, name in ((ann, "Inn"), (bob, "Inn"), (ann, "Spa"))
    )
    assert project_choices(ann) == [(hers.pk, "Inn"), (other.pk, "Spa")]
    his.members.add(ann)
    assert [label for _, label in project_choices(ann)] == ["Inn (made by ann)", "Inn (made by bob)", "Spa"]
