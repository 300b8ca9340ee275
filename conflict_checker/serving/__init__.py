"""What `conflict-checker up`, `user` and `manage` do."""
