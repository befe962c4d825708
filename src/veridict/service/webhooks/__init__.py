"""Telling a caller's own system that an analysis has ended."""
