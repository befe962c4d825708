"""A lawyer's decisions: checked as they are made, and applied again on every run."""
