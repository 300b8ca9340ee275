"""The steps that read a sheet index."""
