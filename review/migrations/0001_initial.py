# ruff: noqa: E501
import uuid

import django.contrib.auth.models
import django.contrib.auth.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import review.gate.policy


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Blob",
            fields=[
                ("sha256", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("used_at", models.DateTimeField(auto_now=True)),
            ],
        ),
        migrations.CreateModel(
            name="OwnCheck",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="Such as “Backing for grab bars”.", max_length=100, unique=True
                    ),
                ),
                (
                    "instruction",
                    models.TextField(
                        help_text="What to look for, as you would tell a colleague. A model checks it, so it runs only in agent mode, and in projects that allow models. A change holds for later jobs.",
                        max_length=2000,
                    ),
                ),
                ("active", models.BooleanField(default=True)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                ("first_name", models.CharField(blank=True, max_length=150, verbose_name="first name")),
                ("last_name", models.CharField(blank=True, max_length=150, verbose_name="last name")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email address")),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="date joined"),
                ),
                (
                    "sso_issuer",
                    models.TextField(blank=True, editable=False, verbose_name="single sign-on issuer"),
                ),
                (
                    "sso_subject",
                    models.TextField(blank=True, editable=False, verbose_name="single sign-on subject"),
                ),
                ("sso_stated_at", models.DateTimeField(blank=True, editable=False, null=True)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=60)),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("prefix", models.CharField(editable=False, max_length=8)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("revoked_at", models.DateTimeField(blank=True, null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "API token",
            },
        ),
        migrations.CreateModel(
            name="CodeLimitsVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("amendments", models.JSONField(editable=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "created_by",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "code limits",
                "verbose_name_plural": "code limits",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Counter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField(null=True)),
                (
                    "measure",
                    models.CharField(
                        choices=[
                            ("resolved", "Resolved"),
                            ("waited", "Waited"),
                            ("resolutions", "Resolutions"),
                            ("by_precedent", "By Precedent"),
                            ("jobs_reviewed", "Jobs Reviewed"),
                            ("corrections", "Corrections"),
                            ("rejections", "Rejections"),
                            ("audited", "Audited"),
                            ("reported_misses", "Reported Misses"),
                            ("added_misses", "Added Misses"),
                            ("check", "Check"),
                            ("model", "Model"),
                            ("triaged", "Triaged"),
                            ("precedents", "Precedents"),
                            ("steps", "Steps"),
                            ("calls", "Calls"),
                        ],
                        max_length=20,
                    ),
                ),
                ("key", models.CharField(blank=True, max_length=100)),
                ("count", models.BigIntegerField()),
                ("amount", models.FloatField()),
                ("folded", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["day", "measure", "key"], name="counter_sum"),
                    models.Index(condition=models.Q(("folded", False)), fields=["id"], name="counter_fresh"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "decision",
                    models.CharField(
                        choices=[
                            ("confirm", "Confirm"),
                            ("reject", "Reject"),
                            ("unsure", "Unsure"),
                            ("needs_clarification", "Needs clarification"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "reason_code",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("wrong_cluster_link", "These are different things"),
                            ("same_value_different_representation", "Same value, written differently"),
                            ("not_a_contradiction", "Not a contradiction"),
                            ("missing_evidence", "The evidence does not show it"),
                            ("extraction_misread", "The sheet was misread"),
                            ("code_path_not_applicable", "That code provision does not apply"),
                            ("duplicate", "Duplicate of another finding"),
                            ("severity_too_high", "Severity too high"),
                            ("severity_too_low", "Severity too low"),
                            ("other", "Other"),
                        ],
                        max_length=40,
                    ),
                ),
                ("comment", models.TextField(blank=True)),
                ("make_precedent", models.BooleanField(default=True)),
                ("reviewed_at", models.DateTimeField(auto_now_add=True, db_index=True)),
                ("automatic", models.BooleanField(default=False)),
                ("batch", models.UUIDField(db_index=True, default=uuid.uuid4)),
                (
                    "reviewer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="decisions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("field", models.CharField(max_length=30)),
                ("diff", models.JSONField()),
                (
                    "decision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corrections",
                        to="review.decision",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Clarification",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("question", models.TextField(blank=True)),
                ("answer", models.TextField(blank=True)),
                (
                    "decision",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="clarification",
                        to="review.decision",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("needs_review", "Needs review"),
                            ("reviewing", "Reviewing"),
                            ("finalizing", "Finalizing"),
                            ("done", "Done"),
                            ("error", "Error"),
                            ("finalization_error", "Finalization error"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=20,
                    ),
                ),
                ("flagged", models.BooleanField(default=False)),
                ("config_json", models.JSONField()),
                ("input_json", models.JSONField()),
                ("prompt_versions", models.JSONField(default=dict)),
                ("calls_stopped", models.CharField(blank=True, max_length=20)),
                ("run", models.PositiveIntegerField(default=1)),
                ("analysis", models.CharField(blank=True, max_length=64)),
                ("triaged", models.PositiveIntegerField(default=0)),
                ("triage_queued", models.PositiveIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "previous",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reissues",
                        to="review.job",
                    ),
                ),
                (
                    "submitted_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="jobs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="JobEmail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("run", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("review_required", "Review required"),
                            ("review_reopened", "Review reopened"),
                            ("final_report", "Final report"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("pending", "Waiting to be sent"),
                            ("sending", "Being sent"),
                            ("sent", "Sent"),
                            ("failed", "Not sent: the mail server failed"),
                            ("not_configured", "Not sent: no mail server is set up"),
                            ("no_recipients", "Not sent: nobody concerned has an email address"),
                        ],
                        db_index=True,
                        default="pending",
                        max_length=20,
                    ),
                ),
                ("recipients", models.JSONField(default=list)),
                ("error", models.TextField(blank=True)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="emails", to="review.job"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Lesson",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                (
                    "decision",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="review.decision"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ModelCall",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stage", models.CharField(max_length=20)),
                ("charge", models.FloatField()),
                ("call_json", models.TextField()),
                ("answer_json", models.TextField()),
                ("key", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="calls", to="review.job"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="OutputFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=50)),
                ("source", models.CharField(max_length=64)),
                ("blob", models.CharField(max_length=64)),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="outputs", to="review.job"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Policy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("blocking_severities", models.JSONField(blank=True)),
                ("blocking_stages", models.JSONField(blank=True)),
                ("sensitive_categories", models.JSONField(blank=True)),
                ("block_low_confidence", models.BooleanField()),
                ("audit_sample", models.PositiveSmallIntegerField()),
                ("allow_classic", models.BooleanField()),
                ("confidence_threshold", models.PositiveSmallIntegerField(default=50)),
                ("grey_zone_from", models.PositiveSmallIntegerField(default=45)),
                ("grey_zone_to", models.PositiveSmallIntegerField(default=60)),
                (
                    "grey_zone_categories",
                    models.JSONField(blank=True, default=review.gate.policy._sensitive_categories),
                ),
                ("auto_tune", models.BooleanField(default=True)),
                ("busy_over", models.PositiveIntegerField(default=50)),
                ("quiet_under", models.PositiveIntegerField(default=5)),
                ("quiet_threshold", models.PositiveSmallIntegerField(default=65)),
                ("lease_minutes", models.PositiveSmallIntegerField(default=10)),
                ("flags_a_day", models.PositiveSmallIntegerField(default=5)),
                ("gold_threshold", models.PositiveIntegerField(default=200)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "created_by",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "policies",
                "ordering": ["-id"],
            },
        ),
        migrations.AddField(
            model_name="job",
            name="policy",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="jobs", to="review.policy"
            ),
        ),
        migrations.CreateModel(
            name="Precedent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("evidence_hash", models.CharField(max_length=200)),
                (
                    "tier",
                    models.CharField(
                        choices=[("silver", "Silver"), ("gold", "Gold")],
                        db_index=True,
                        default="silver",
                        max_length=10,
                    ),
                ),
                (
                    "decision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="review.decision"
                    ),
                ),
                (
                    "dissent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="review.decision",
                    ),
                ),
                (
                    "known_to",
                    models.ManyToManyField(related_name="known_precedents", to=settings.AUTH_USER_MODEL),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="PrecedentFingerprint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.CharField(db_index=True, max_length=200)),
                (
                    "precedent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fingerprints",
                        to="review.precedent",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Project",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("stated_json", models.JSONField(default=dict, editable=False)),
                ("skipped_checks", models.JSONField(blank=True, default=list)),
                (
                    "forbid_models",
                    models.BooleanField(
                        default=False,
                        help_text="Nothing from its drawings is sent to a model. Holds at once, for jobs under way too.",
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "created_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "members",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Submitters who may read this project's jobs and add to them.",
                        related_name="projects",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["name", "id"],
            },
        ),
        migrations.AddField(
            model_name="precedent",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="precedents", to="review.project"
            ),
        ),
        migrations.CreateModel(
            name="LoggedRfi",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rfi_id", models.CharField(max_length=30)),
                ("kind", models.CharField(max_length=10)),
                ("consultant", models.TextField(blank=True)),
                ("subject", models.TextField()),
                ("references", models.TextField(blank=True)),
                ("background", models.TextField(blank=True)),
                ("question", models.TextField()),
                ("proposed_answer", models.TextField(blank=True)),
                ("discipline", models.TextField(blank=True)),
                ("cost_impact", models.TextField(blank=True, default="To be determined")),
                ("schedule_impact", models.TextField(blank=True, default="To be determined")),
                ("due_on", models.DateField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("sent", "Sent"),
                            ("answered", "Answered"),
                            ("closed", "Closed"),
                        ],
                        default="draft",
                        max_length=10,
                    ),
                ),
                ("firm", models.CharField(blank=True, max_length=200)),
                ("sent_on", models.DateField(null=True)),
                ("answer", models.TextField(blank=True)),
                ("answered_on", models.DateField(null=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("revision_note", models.TextField(blank=True)),
                ("version", models.PositiveIntegerField(default=1)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="review.job"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rfis", to="review.project"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="job",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="jobs", to="review.project"
            ),
        ),
        migrations.CreateModel(
            name="BlobUse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("until", models.DateTimeField(null=True)),
                (
                    "blob",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="uses", to="review.blob"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="review.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ProjectDeletion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.BigIntegerField()),
                ("deleted_at", models.DateTimeField(auto_now_add=True, db_index=True)),
                ("answer_keys", models.JSONField(default=list, editable=False)),
                (
                    "deleted_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ReportVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("document", models.CharField(max_length=64)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="versions", to="review.job"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Reservation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stage", models.CharField(max_length=20)),
                ("dollars", models.FloatField()),
                ("due_at", models.DateTimeField()),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reservations",
                        to="review.job",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ReviewItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("review_item_id", models.TextField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("finding", "Finding"),
                            ("audit_finding", "Audit Finding"),
                            ("clean_cluster", "Clean Cluster"),
                            ("clean_scope", "Clean Scope"),
                            ("missing_finding", "Missing Finding"),
                            ("second_opinion", "Second Opinion"),
                        ],
                        max_length=20,
                    ),
                ),
                ("clean_scope", models.TextField(blank=True)),
                ("blocking", models.BooleanField()),
                ("sampled", models.BooleanField()),
                ("reasons", models.JSONField(default=list)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("in_review", "In Review"),
                            ("resolved", "Resolved"),
                            ("declined", "Declined"),
                            ("auto_closed", "Auto Closed"),
                        ],
                        default="pending",
                        max_length=20,
                    ),
                ),
                ("priority", models.PositiveSmallIntegerField(null=True)),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("flagged", "Flagged"),
                            ("low_confidence", "Low confidence"),
                            ("sensitive_topic", "Sensitive topic"),
                            ("severity", "Severity"),
                            ("audit", "Audit"),
                            ("mixed", "Mixed"),
                        ],
                        max_length=20,
                    ),
                ),
                ("queued_at", models.DateTimeField(null=True)),
                ("scores", models.JSONField(default=dict)),
                ("escalated", models.BooleanField(default=False)),
                (
                    "action",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("approved", "Approved"),
                            ("corrected", "Corrected"),
                            ("rejected", "Rejected"),
                        ],
                        max_length=20,
                    ),
                ),
                ("assigned_at", models.DateTimeField(null=True)),
                ("lease_until", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("resolved_at", models.DateTimeField(null=True)),
                (
                    "assignee",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="items", to="review.job"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="precedent",
            name="opinion",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="precedent",
                to="review.reviewitem",
            ),
        ),
        migrations.CreateModel(
            name="JobEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=30)),
                ("detail", models.JSONField(default=dict)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="events", to="review.job"
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="review.reviewitem",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Flag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("wrong_verdict", "The verdict is wrong"),
                            ("missing_finding", "A finding is missing"),
                            ("other", "Something else"),
                        ],
                        max_length=20,
                    ),
                ),
                ("notes", models.TextField(blank=True)),
                ("round", models.PositiveIntegerField()),
                ("declined", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="flags",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="flags",
                        to="review.reviewitem",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="decision",
            name="item",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="decisions", to="review.reviewitem"
            ),
        ),
        migrations.CreateModel(
            name="CountedItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("counts", models.JSONField()),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="review.job"
                    ),
                ),
                (
                    "item",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="review.reviewitem"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RevisedAnalysis",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("analysis", models.CharField(max_length=64)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="revised", to="review.job"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RfiSeries",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("firm", models.CharField(blank=True, max_length=200)),
                ("prefix", models.CharField(blank=True, default="RFI-", max_length=20)),
                ("next_number", models.PositiveIntegerField(default=1)),
                ("days_to_answer", models.PositiveIntegerField(default=14)),
                (
                    "project",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rfi_series",
                        to="review.project",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "RFI series",
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("run", models.PositiveIntegerField()),
                ("wave", models.CharField(blank=True, max_length=50)),
                (
                    "phase",
                    models.CharField(
                        choices=[
                            ("plan", "Plan"),
                            ("work", "Work"),
                            ("fold", "Fold"),
                            ("gate", "Gate"),
                            ("finalize", "Finalize"),
                        ],
                        max_length=10,
                    ),
                ),
                ("scope", models.CharField(blank=True, max_length=200)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("attempt", models.PositiveIntegerField(default=0)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("at_once", models.PositiveIntegerField(null=True)),
                ("due_at", models.DateTimeField()),
                ("result", models.CharField(blank=True, max_length=64)),
                ("reuse_key", models.CharField(blank=True, max_length=64)),
                ("error", models.TextField(blank=True)),
                ("started_at", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="review.job"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="StoredFinding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("issue_id", models.CharField(max_length=30)),
                ("fingerprint", models.CharField(db_index=True, max_length=200)),
                ("evidence_hash", models.CharField(max_length=200)),
                ("source_stage", models.CharField(max_length=20)),
                ("category", models.CharField(max_length=30)),
                ("severity", models.CharField(max_length=10)),
                ("confidence_score", models.SmallIntegerField(default=0)),
                ("document", models.TextField()),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="findings", to="review.job"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="reviewitem",
            name="finding",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="item",
                to="review.storedfinding",
            ),
        ),
        migrations.CreateModel(
            name="RerunFinding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("stands", "It still stands."),
                            ("resolved", "The answer resolved it."),
                            ("refuted", "The verifier refuted its quotes."),
                            ("rechecked", "It still stands."),
                            ("closed", "It is closed."),
                        ],
                        max_length=10,
                    ),
                ),
                ("document", models.TextField()),
                (
                    "finding",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rerun",
                        to="review.storedfinding",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoredRfi",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fingerprints", models.JSONField()),
                ("revised", models.BooleanField(default=False)),
                ("document", models.TextField()),
                (
                    "finding",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rfis",
                        to="review.storedfinding",
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rfis", to="review.job"
                    ),
                ),
                (
                    "logged",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="review.loggedrfi",
                    ),
                ),
                (
                    "repeats",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="review.storedrfi",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rfis",
                        to="review.reportversion",
                    ),
                ),
                (
                    "withdrawn_in",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="review.reportversion",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Tuning",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pending", models.PositiveIntegerField(verbose_name="items pending")),
                (
                    "load",
                    models.CharField(
                        choices=[("quiet", "Quiet"), ("normal", "Normal"), ("busy", "Busy")],
                        max_length=10,
                        verbose_name="queue",
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="when")),
                (
                    "policy",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="review.policy"
                    ),
                ),
            ],
            options={
                "verbose_name": "auto-tune change",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Undo",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("undone_at", models.DateTimeField(auto_now_add=True)),
                (
                    "decision",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="undo", to="review.decision"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                condition=models.Q(("sso_subject", ""), _negated=True),
                fields=("sso_issuer", "sso_subject"),
                name="one_user_a_subject",
            ),
        ),
        migrations.AddConstraint(
            model_name="correction",
            constraint=models.UniqueConstraint(fields=("decision", "field"), name="field_corrected_once"),
        ),
        migrations.AddConstraint(
            model_name="jobemail",
            constraint=models.UniqueConstraint(fields=("job", "run", "kind"), name="email_once"),
        ),
        migrations.AddIndex(
            model_name="modelcall",
            index=models.Index(fields=["job", "key"], name="call_kept"),
        ),
        migrations.AddConstraint(
            model_name="outputfile",
            constraint=models.UniqueConstraint(fields=("job", "name", "source"), name="output_once"),
        ),
        migrations.AddConstraint(
            model_name="project",
            constraint=models.UniqueConstraint(
                fields=("created_by", "name"), name="project_name_once_a_user"
            ),
        ),
        migrations.AddConstraint(
            model_name="loggedrfi",
            constraint=models.UniqueConstraint(fields=("project", "rfi_id"), name="rfi_id_once_a_project"),
        ),
        migrations.AddConstraint(
            model_name="loggedrfi",
            constraint=models.CheckConstraint(
                condition=models.Q(("status__in", ["draft", "sent", "answered", "closed"])),
                name="rfi_status_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="loggedrfi",
            constraint=models.CheckConstraint(
                condition=models.Q(("answer", ""), ("status", "answered"), _negated=True),
                name="answered_rfi_has_an_answer",
            ),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "status__in",
                        [
                            "queued",
                            "running",
                            "needs_review",
                            "reviewing",
                            "finalizing",
                            "done",
                            "error",
                            "finalization_error",
                            "cancelled",
                        ],
                    )
                ),
                name="job_status_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="blobuse",
            constraint=models.UniqueConstraint(fields=("project", "blob"), name="blob_once_a_project"),
        ),
        migrations.AddConstraint(
            model_name="reportversion",
            constraint=models.UniqueConstraint(fields=("job", "number"), name="version_once_a_job"),
        ),
        migrations.AddConstraint(
            model_name="precedent",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("tier", "silver"), models.Q(("dissent", None), ("tier", "gold")), _connector="OR"
                ),
                name="gold_is_undisputed",
            ),
        ),
        migrations.AddIndex(
            model_name="flag",
            index=models.Index(fields=["user", "created_at"], name="flag_by_user"),
        ),
        migrations.AddConstraint(
            model_name="flag",
            constraint=models.UniqueConstraint(
                condition=models.Q(("declined", False)),
                fields=("item", "user", "round"),
                name="one_open_flag_a_user_and_finding",
            ),
        ),
        migrations.AddConstraint(
            model_name="flag",
            constraint=models.CheckConstraint(
                condition=models.Q(("reason__in", ["wrong_verdict", "missing_finding", "other"])),
                name="flag_reason_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="decision",
            constraint=models.CheckConstraint(
                condition=models.Q(("decision__in", ["confirm", "reject", "unsure", "needs_clarification"])),
                name="decision_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="decision",
            constraint=models.CheckConstraint(
                condition=models.Q(("decision", "reject"), ("reason_code", ""), _negated=True),
                name="rejection_has_reason_code",
            ),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(fields=["job", "state", "id"], name="step_next"),
        ),
        migrations.AddIndex(
            model_name="step",
            index=models.Index(fields=["state", "due_at"], name="step_overdue"),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(
                fields=("job", "run", "wave", "phase", "scope"), name="step_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.CheckConstraint(
                condition=models.Q(("state__in", ["pending", "running", "done", "failed", "cancelled"])),
                name="step_state_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="storedfinding",
            constraint=models.UniqueConstraint(fields=("job", "issue_id"), name="issue_id_once_a_job"),
        ),
        migrations.AddIndex(
            model_name="reviewitem",
            index=models.Index(
                condition=models.Q(("priority__isnull", False), ("resolved_at", None)),
                fields=["priority", "queued_at", "id", "status", "lease_until", "kind"],
                name="item_open",
            ),
        ),
        migrations.AddIndex(
            model_name="reviewitem",
            index=models.Index(fields=["status", "priority", "queued_at", "id"], name="item_queue"),
        ),
        migrations.AddConstraint(
            model_name="reviewitem",
            constraint=models.UniqueConstraint(fields=("job", "review_item_id"), name="item_id_once_a_job"),
        ),
        migrations.AddConstraint(
            model_name="reviewitem",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("status__in", ["pending", "in_review", "resolved", "declined", "auto_closed"])
                ),
                name="item_status_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="reviewitem",
            constraint=models.CheckConstraint(
                condition=models.Q(("priority", None), ("priority__range", (1, 5)), _connector="OR"),
                name="item_priority_1_to_5",
            ),
        ),
        migrations.AddConstraint(
            model_name="reviewitem",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "in_review"), _negated=True),
                    models.Q(("assignee__isnull", False), ("lease_until__isnull", False)),
                    _connector="OR",
                ),
                name="claim_has_assignee_and_lease",
            ),
        ),
        migrations.AddConstraint(
            model_name="reviewitem",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "resolved"), _negated=True),
                    ("resolved_at__isnull", False),
                    _connector="OR",
                ),
                name="resolved_has_time",
            ),
        ),
        migrations.AddConstraint(
            model_name="reviewitem",
            constraint=models.CheckConstraint(
                condition=models.Q(("action", ""), ("status", "resolved"), _connector="OR"),
                name="action_is_resolved",
            ),
        ),
        migrations.AddConstraint(
            model_name="reviewitem",
            constraint=models.CheckConstraint(
                condition=models.Q(("blocking", True), ("status", "auto_closed"), _negated=True),
                name="blocking_never_auto_closed",
            ),
        ),
        migrations.AddConstraint(
            model_name="storedrfi",
            constraint=models.UniqueConstraint(
                condition=models.Q(("withdrawn_in", None)),
                fields=("finding",),
                name="one_standing_rfi_a_finding",
            ),
        ),
    ]
