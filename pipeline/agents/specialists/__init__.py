"""The specialists: what each is shown and told, and their wave."""
