"""What changed on one sheet between two issues."""
