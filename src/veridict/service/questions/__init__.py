"""Questions put to a matter, and the answers that are kept."""
