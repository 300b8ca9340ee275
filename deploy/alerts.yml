# Prometheus alert rules. See docs/engineers.md.
groups:
  - name: conflict-checker
    rules:
      - alert: ModerationQueueLong
        expr: conflict_checker_queue_pending > 50
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "{{ $value }} items wait for a moderator."
          description: Add moderators, or have an admin narrow the triage policy.
      - alert: ModerationQueueStale
        expr: conflict_checker_queue_average_age_seconds / 60 > 1440
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: Pending items have waited more than a day, on average.
          description: Filter the queue by age, and decide or reassign the oldest.
