"""A matter's finished review, and the reports and deliverables that are drawn from it."""
