"""The steps that read a title block."""
