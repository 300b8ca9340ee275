"""Questions about a job's set, which a worker has a model answer."""
