"""One reader for each provision that has typed terms."""
