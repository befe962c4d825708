"""Typed terms before the panel."""
