"""Django's PostgreSQL backend, with an end to every wait. Django wants it in a module called `base`."""
