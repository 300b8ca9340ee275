"""Loads every model, where Django looks for them. Each is defined beside its subject."""

import review.accounts.models
import review.counters.models
import review.downloads.models
import review.email.models
import review.gate.policy
import review.items.models
import review.jobs.models
import review.precedents.models
import review.projects.checklist
import review.projects.code_limits
import review.projects.house_rules
import review.projects.models
import review.questions.models
import review.reports.models
import review.rfis.models
import review.rfis.post_models
import review.sheets.models
import review.storage.models  # noqa: F401
