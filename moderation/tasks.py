"""Celery's entry points. Each calls a service."""
