"""What one contract says that the deal needs, beyond its provisions."""
