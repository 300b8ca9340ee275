"""Eight moderators who decide one job at once."""
