"""The changes that one document makes to another."""
