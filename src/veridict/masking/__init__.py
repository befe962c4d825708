"""Finds personal data in text, and hides it for a time or for good. It knows no law."""
