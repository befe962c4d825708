"""Drafts as jobs: ordering one, running its phases, and what each member may have of it."""
