"""Taking a marked-up set back in: review states become decisions, and a reviewer's marks become findings."""
