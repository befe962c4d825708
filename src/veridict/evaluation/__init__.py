"""Scores a review against labelled contracts."""
