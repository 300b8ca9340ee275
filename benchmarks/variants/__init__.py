"""Does a set give the same findings however it was saved? Run `python -m benchmarks.variants SET...`."""
