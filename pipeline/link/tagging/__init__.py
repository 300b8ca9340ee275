"""Which tags belong to which schedule."""
