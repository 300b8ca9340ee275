"""The drafting kit, and the sample set that is drawn with it. Tests draw their pages with the same kit."""
