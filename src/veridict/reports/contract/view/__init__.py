"""The record in words. The page and the PDF are both set from it, so they never disagree."""
