"""A document as a lawyer reads it: its pages, its text, and what can be found or added in it."""
