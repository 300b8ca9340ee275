"""What a model may label, and how far the data bears its labels out."""
