"""Whether a sheet says what a model quoted."""
