"""Wording that matters to a deal and that no provision covers, and whom it falls on."""
