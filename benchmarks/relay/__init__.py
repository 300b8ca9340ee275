"""A chat server on loopback, through which a model that has no API answers in files."""
