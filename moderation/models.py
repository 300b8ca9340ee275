"""Every model, where Django looks for them. Each is defined beside its subject."""
