"""Trains the built-in jury, stage by stage."""
