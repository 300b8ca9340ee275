"""The sheets of the sample set."""
