"""The deliverables, all written from one review."""
