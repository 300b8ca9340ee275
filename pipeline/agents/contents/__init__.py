"""The set as a model reads it: each sheet in parts, each part in entries, and an index of their words."""
