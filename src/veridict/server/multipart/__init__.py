"""Forms with files, read as they arrive. Starlette's own reader would spool them in clear."""
