"""Serves one set to a user's own assistant, by the Model Context Protocol."""
