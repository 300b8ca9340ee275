"""Breaks a deployment of its own while it works, and checks that nothing was lost. See docs/faults.md."""
