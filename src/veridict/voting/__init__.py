"""Jurors, ballots and first-to-ahead-by-k. This package knows no law."""
